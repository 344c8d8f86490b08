//! Four signed payments in rupees, all at one time.

use std::sync::LazyLock;

use counterfoil::sign::{Generation, SigningKey, seal_trust_record};
use counterfoil::{
    AuditOptions, Error, Keys, Ledger, Options, ProviderStatement, Reconciliation, RowFilter, StatementOptions,
    Verifier,
};
use serde_json::json;

/// The id of each is `p` and its position.
pub const PAISE: [i64; 4] = [196_400, 5770, 1_850_050, 25_000];
/// In India, that is on the next day.
pub const TIME: &str = "2026-11-13T20:15:48.169Z";

static LEDGER: LazyLock<Ledger> = LazyLock::new(|| {
    let key = SigningKey::ed25519("default", &[1; 32]);
    let record = |(position, paise): (usize, &i64)| {
        let id = format!("p{position}");
        let parameters = json!({"amount": *paise as f64 / 100.0, "currency": "INR"});
        let body = json!({
            "trustRecordId": id, "businessTransactionId": id, "createdAt": TIME,
            "transaction": {"intent": {"action": "refund", "target": id, "parameters": parameters}},
            "executions": [{"status": "COMPLETED", "decision": {"outcome": "APPROVED", "evaluatedAt": TIME}}],
        });
        seal_trust_record(body.to_string(), Generation::E, &[&key]).unwrap()
    };
    let verifier = Verifier::new(Keys::parse(key.public_key_pem()).unwrap(), Options::default()).unwrap();
    verifier.ledger(&Vec::from_iter(PAISE.iter().enumerate().map(record)), &AuditOptions::default()).unwrap()
});

/// Compares the column `amount_heading`, and the one headed `date`.
pub fn reconcile(files: &[Vec<u8>], amount_heading: &str, options: &StatementOptions) -> Result<Reconciliation, Error> {
    let mut statement = ProviderStatement::new(options)?;
    files.iter().try_for_each(|file| statement.add("file", file))?;
    let compare = [format!("{amount_heading}=parameters.amount"), "date=time".into()];
    LEDGER.select(&RowFilter::default())?.reconcile(&statement, "id=target", &compare)
}

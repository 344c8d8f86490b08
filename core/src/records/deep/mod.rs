//! The evidence inside a Trust Record whose own signatures have verified.

mod anchor;
mod approver;
mod authorization;
pub(crate) mod execution;
pub(crate) mod receipt;

pub(crate) use anchor::derive_anchor;
pub use anchor::{EvidenceAnchor, evidence_anchor};
#[cfg(feature = "audit")]
pub(crate) use approver::approvals_in;

use super::checker::Checker;
use super::signature::Signature;
use crate::json::{Object, Value};
use crate::{Code, Severity};

/// Checks it all, and gives the record's members that are thereby accounted for.
pub(super) fn check(checker: &mut Checker<'_>, record: Value<'_>) -> Vec<&'static str> {
    authorization::check(checker, record);
    execution::check(checker, record);
    approver::check(checker, record);
    let receipts = receipt::check(checker, record).then_some("receipts");
    receipts.into_iter().chain(anchor::check(checker, record).then_some("evidenceAnchor")).collect()
}

impl Checker<'_> {
    /// Checks an inner signature, made at `time` if it states one. A tenant's or an older key may have made it, so
    /// lacking a key other than the record's own is only a warning.
    fn check_inner_signature(
        &mut self,
        carrier: Value<'_>,
        path: &str,
        message: &str,
        time: Option<Value<'_>>,
    ) -> bool {
        let time = time.and_then(Value::as_str).or_else(|| self.signed_time.clone());
        let signature = match Signature::read(carrier) {
            Ok(signature) => signature,
            Err(failure) => {
                self.error(failure.code, path, failure.message);
                return false;
            }
        };
        let Err(failure) = signature.verify(&self.rules.keys, message, time.as_deref()) else { return true };
        if failure.may_lack_key && self.report.signers.iter().all(|signer| signer.key_id != signature.key_id) {
            self.add(Severity::Warning, Code::UnknownKey, path, signature.unknown_key_message());
        } else {
            self.error(failure.code, path, failure.message);
        }
        false
    }

    /// Requires two parts of the record to agree, where it has both.
    fn check_agreement(&mut self, path: &str, stated: Option<Value<'_>>, source: Option<Value<'_>>, source_name: &str) {
        if stated.zip(source).is_some_and(|(stated, source)| !stated.is_null() && !source.is_null() && stated != source)
        {
            self.error(
                Code::BindingMismatch,
                path,
                format!("this differs from {source_name}, so the two do not belong together."),
            );
        }
    }
}

/// What `businessTransactionHash` and the correspondence hashes are over.
fn content_view<'a>(transaction_id: Option<Value<'a>>, intent: Value<'a>) -> Object<'a> {
    Object::select(intent, |name| name.is_in(&["action", "target"]))
        .with("businessTransactionId", transaction_id)
        .with_canonical("parameters", "{}")
        .with("parameters", intent.present("parameters"))
}

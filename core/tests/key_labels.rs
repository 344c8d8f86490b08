//! Nobody signs the key id beside a record's signature, so it must not decide what becomes of the evidence inside.
#![cfg(feature = "sign")]
#![allow(clippy::unwrap_used, reason = "test helpers")]

mod support;

use counterfoil::sign::*;
use counterfoil::{Keys, Options, Verdict, Verifier};
use fastrand::Rng;
use serde_json::{Value, json};
use support::example;

const KEY_IDS: [&str; 3] = ["default", "tenant", "next"];
const TRUSTED_SEED: [u8; 32] = [1; 32];

/// Under any id, and more often than not the trusted key.
fn any_key(random: &mut Rng) -> SigningKey {
    let seed = if random.u8(..3) == 0 { [2; 32] } else { TRUSTED_SEED };
    SigningKey::ed25519(random.choice(KEY_IDS).unwrap(), &seed)
}

/// The sample record, signed by the trusted key, around parts that any key has signed.
fn any_record(random: &mut Rng) -> Value {
    let parsed = |json: String| json.parse::<Value>().unwrap();
    let mut body = parsed(example("trust-record.json"));
    body.as_object_mut().unwrap().remove("evidenceAnchor");
    let payload = body["authorization"]["payload"].to_string();
    body["authorization"] = parsed(seal_authorization(payload, &any_key(random)).unwrap());
    body["executions"][0] = parsed(link_execution(body["executions"][0].to_string(), None, &any_key(random)).unwrap());
    body["receipts"] = json!([]);
    let generation = random.choice([Generation::A, Generation::C, Generation::D, Generation::E]).unwrap();
    let mut record =
        seal_trust_record(body.to_string(), generation, &[&SigningKey::ed25519("default", &TRUSTED_SEED)]).unwrap();
    if random.bool() {
        let receipt = json!({"receiptId": "r", "issuedAt": body["createdAt"]}).to_string();
        record = add_receipt(record, receipt, &[&any_key(random)]).unwrap();
    }
    parsed(record)
}

fn relabelled(record: &Value, key_id: &str) -> String {
    let mut copy = record.clone();
    for pointer in ["/signature/keyId", "/signatures/0/keyId"] {
        if let Some(label) = copy.pointer_mut(pointer) {
            *label = json!(key_id);
        }
    }
    copy.to_string()
}

#[test]
fn editing_the_outer_key_id_changes_no_verdict_while_the_records_own_signatures_verify() {
    let pem = SigningKey::ed25519("any", &TRUSTED_SEED).public_key_pem();
    let under_two_ids = Keys::from_pems([("default", &pem), ("next", &pem)]).unwrap();
    let mut random = Rng::with_seed(14);
    for keys in [Keys::parse(&pem).unwrap(), under_two_ids] {
        let deep = Verifier::new(keys, Options::default()).unwrap();
        let shallow = deep.with_options(|options| options.no_deep = true).unwrap();
        let mut seen = Vec::new();
        for _ in 0..100 {
            let record = any_record(&mut random);
            let copies = ["default", "tenant", "next", "other"].map(|key_id| relabelled(&record, key_id));
            let signed = copies.iter().filter(|copy| shallow.verify(copy).valid);
            let verdicts: Vec<Verdict> = signed.map(|copy| deep.verify(copy).verdict).collect();
            assert!(verdicts.len() >= 2 && verdicts.iter().all(|&verdict| verdict == verdicts[0]), "{record}");
            seen.push(verdicts[0]);
        }
        assert!(seen.contains(&Verdict::Valid) && seen.contains(&Verdict::Invalid));
    }
}

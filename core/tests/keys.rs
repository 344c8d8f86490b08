//! Keys in every form, their limits, approvers' keys and the policies file.
#![allow(clippy::unwrap_used, reason = "test helpers")]

mod support;

use base64::Engine;
use base64::engine::general_purpose::{STANDARD, URL_SAFE_NO_PAD};
use counterfoil::{Algorithm, Keys, key_fingerprint, parse_approver_keys};
use serde_json::{Value, json};
use support::{case_file, checkout, example};

const ED25519_PREFIX: &[u8] = b"\x30\x2a\x30\x05\x06\x03\x2b\x65\x70\x03\x21\x00";
const PRIVATE_PREFIX: &[u8] = b"\x30\x2e\x02\x01\x00\x30\x05\x06\x03\x2b\x65\x70\x04\x22\x04\x20";

fn der(number: u16) -> Vec<u8> {
    let mut seed = [0; 32];
    seed[..2].copy_from_slice(&number.to_le_bytes());
    [ED25519_PREFIX, ed25519_dalek::SigningKey::from_bytes(&seed).verifying_key().as_bytes()].concat()
}

fn pem(number: u16) -> String {
    format!("-----BEGIN PUBLIC KEY-----\n{}\n-----END PUBLIC KEY-----\n", STANDARD.encode(der(number)))
}

fn jwk(number: u16) -> Value {
    json!({"kty": "OKP", "crv": "Ed25519", "x": URL_SAFE_NO_PAD.encode(&der(number)[ED25519_PREFIX.len()..])})
}

fn with(mut object: Value, name: &str, value: impl Into<Value>) -> Value {
    object[name] = value.into();
    object
}

fn bytes(value: Value) -> Vec<u8> {
    value.to_string().into_bytes()
}

fn refusal(file: impl AsRef<[u8]>) -> String {
    Keys::parse(file).unwrap_err().to_string()
}

#[test]
fn every_form_gives_the_same_key() {
    let base64 = STANDARD.encode(der(1));
    let forms = [
        (der(1), None),
        (format!("{base64}\r\n").into_bytes(), None),
        (bytes(json!(base64)), None),
        (bytes(json!({"KeyId": "arn:aws:kms:eu-west-1:1:key/a", "PublicKey": base64})), None),
        (bytes(json!({"PublicKey": base64})), None),
        (bytes(jwk(1)), None),
        (bytes(with(jwk(1), "kid", "a")), Some("a")),
        (bytes(json!({"keys": [jwk(1)]})), None),
        (bytes(json!({"keys": [with(jwk(1), "kid", "a")]})), Some("a")),
    ];
    for (file, id) in forms {
        let listed = Keys::parse(&file).unwrap().list();
        let found: Vec<_> = listed.iter().map(|key| (key.key_id.as_deref(), key.fingerprint.clone())).collect();
        assert_eq!(found, [(id, key_fingerprint(pem(1)).unwrap())]);
        assert!(Keys::is_key_file(&file));
    }
}

#[test]
fn a_jwk_may_hold_an_ml_dsa_key() {
    let keys = Keys::parse(case_file("keys/keys.json")).unwrap();
    let mut pairs = keys.list().into_iter().zip(keys.to_pems());
    let (key, pem) = pairs.find(|(key, _)| key.algorithm == Algorithm::MlDsa65).unwrap();
    let der = STANDARD.decode(pem.lines().filter(|line| !line.starts_with('-')).collect::<String>()).unwrap();
    let jwk = json!({"kty": "AKP", "alg": "ML-DSA-65", "pub": URL_SAFE_NO_PAD.encode(&der[der.len() - 1952..])});
    assert_eq!(key_fingerprint(jwk.to_string()).unwrap(), key.fingerprint);
    assert!(refusal(bytes(with(jwk, "priv", "AAAA"))).contains("private key"));
}

#[test]
fn private_keys_are_known_and_refused() {
    let private = [PRIVATE_PREFIX, &[7; 32]].concat();
    let set = json!({"keys": [jwk(1), with(jwk(2), "d", "AAAA")]});
    for file in [STANDARD.encode(&private).into_bytes(), private, bytes(with(jwk(1), "d", "AAAA")), bytes(set)] {
        assert!(Keys::is_key_file(&file));
        assert!(refusal(&file).contains("private key"));
    }
}

#[test]
fn a_rule_beside_a_jwk_is_not_dropped() {
    assert!(refusal(bytes(with(jwk(1), "compromised", true))).contains("trust file"));
}

#[test]
fn a_map_takes_any_id() {
    for id in ["keys", "keyId", "kty", "pem", "PublicKey", "issuers", "approverId", "allowLegacyV2", "signature", ""] {
        for file in [bytes(json!({id: pem(1)})), bytes(json!({id: [pem(1)]}))] {
            assert_eq!(Keys::parse(&file).unwrap().list()[0].key_id.as_deref(), Some(id));
            assert!(Keys::is_key_file(file));
        }
    }
    assert_eq!(Keys::parse(bytes(json!({"keyId": pem(1), "pem": pem(2)}))).unwrap().list().len(), 2);
}

#[test]
fn evidence_is_never_a_key_file() {
    for folder in ["records", "intents", "trails", "deep"] {
        for entry in std::fs::read_dir(checkout().join("tests/cases").join(folder)).unwrap() {
            let path = entry.unwrap().path();
            assert!(!Keys::is_key_file(std::fs::read(&path).unwrap()), "{}", path.display());
        }
    }
    let record: Value = serde_json::from_str(&example("trust-record.json")).unwrap();
    assert!(!Keys::is_key_file(bytes(with(record.clone(), "publicKeyPem", pem(1)))));
    assert!(!Keys::is_key_file(bytes(with(record, "keys", json!([jwk(1)])))));
    assert!(!Keys::is_key_file(format!("id,reason\n1,\"{}\"\n", pem(1))));
    assert!(["", "[]", "{}"].iter().all(|empty| !Keys::is_key_file(empty)));
    assert!(["trust.json", "keys.json", "default.pem"].iter().all(|name| Keys::is_key_file(example(name))));
}

#[test]
fn only_so_many_keys_may_be_tried_for_one_signature() {
    let pems: Vec<String> = (0..257).map(pem).collect();
    assert_eq!(Keys::parse(pems[..256].concat().repeat(2)).unwrap().list().len(), 256);
    assert!(refusal(pems.concat()).contains("limit is 256"));
    assert!(refusal(bytes(json!({"default": pems}))).contains("limit is 256"));
    let own_ids = pems.iter().enumerate().map(|(id, pem)| (id.to_string(), pem));
    assert_eq!(Keys::from_pems(own_ids).unwrap().list().len(), 257);
}

#[test]
fn approvers_keys_keep_their_revocations() {
    let issuer = |approver: &str, id: &str, key| json!({"approverId": approver, "keyId": id, "publicKeyPem": pem(key)});
    let issuers = [
        with(issuer("ana", "1", 1), "revoked", true),
        with(issuer("ana", "2", 2), "revokedAt", "2026-11-01T05:30:00.123456+05:30"),
        with(issuer("ben", "1", 3), "revoked", false),
    ];
    let approvers = parse_approver_keys(bytes(json!({"issuers": issuers}))).unwrap();
    let rules: Vec<_> =
        approvers.values().flat_map(Keys::list).map(|key| (key.compromised, key.valid_until.is_some())).collect();
    assert_eq!(rules, [(true, false), (false, true), (false, false)]);
    assert_eq!(parse_approver_keys(bytes(issuer("ana", "1", 1))).unwrap()["ana"].list().len(), 1);
    for file in [json!({"issuers": []}), with(issuer("ana", "1", 1), "revoked", "true"), json!({"ana": pem(1)})] {
        assert!(parse_approver_keys(bytes(file)).is_err());
    }
}

#[cfg(feature = "audit")]
#[test]
fn a_policies_file_is_read_as_it_is_saved() {
    use counterfoil::{Limits, Policy};

    let parse = |file: &str| Policy::parse_all(file, &Limits::default());
    let row = json!({"collected": "counterfoil-collect/1", "policy_name": "../a", "policy_version": "1", "content_json": {"b": 1}});
    let [policy] = <[Policy; 1]>::try_from(parse(&row.to_string()).unwrap()).unwrap();
    let described = |policy: &Policy| format!("{policy:?}").replace("is_collected: true", "is_collected: false");
    assert_eq!(described(&policy), described(&Policy::new("../a", "1", r#"{"b":1}"#)));
    for file in [format!("{row}\n{row}\n"), format!("\u{feff}{row:#}\r\n\r\n{row:#}"), format!("[{row}, {row}]")] {
        assert_eq!(parse(&file).unwrap(), [policy.clone(), policy.clone()]);
    }
    let newer = with(row.clone(), "collected", "counterfoil-collect/2").to_string();
    for file in [String::new(), format!("{row}\n{{\"policy_name\""), format!("{row}\n{{}}"), newer] {
        assert!(parse(&file).is_err(), "{file}");
    }
}

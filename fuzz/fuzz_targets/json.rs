//! The canonical form is stable, and the parser agrees with `serde_json` on what is JSON and what it means.
#![no_main]

use counterfoil::{Code, Error, canonicalize};
use serde_json::Value;

fn same(one: &Value, other: &Value) -> bool {
    match (one, other) {
        (Value::Number(one), Value::Number(other)) => one.as_f64() == other.as_f64(),
        (Value::Array(one), Value::Array(other)) => {
            one.len() == other.len() && one.iter().zip(other).all(|(a, b)| same(a, b))
        }
        (Value::Object(one), Value::Object(other)) => {
            one.len() == other.len() && one.iter().all(|(name, a)| other.get(name).is_some_and(|b| same(a, b)))
        }
        _ => one == other,
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let theirs = serde_json::from_slice::<Value>(bytes);
    match canonicalize(bytes) {
        Ok(canonical) => {
            assert_eq!(canonicalize(&canonical).as_ref(), Ok(&canonical));
            if let Ok(theirs) = theirs {
                assert!(same(&theirs, &serde_json::from_str(&canonical).unwrap()));
            } else if bytes[0].is_ascii() {
                // Lone surrogates, huge numbers and depth are beyond `Value`, but not beyond skipping.
                serde_json::from_slice::<serde::de::IgnoredAny>(bytes).unwrap();
            }
        }
        Err(Error::InvalidJson { cause: Code::MalformedJson, .. }) => assert!(theirs.is_err()),
        Err(_) => {}
    }
});

//! PEM text to parsed keys. Recent keys are kept, since callers pass the same PEM on every call.

use std::collections::VecDeque;
use std::sync::{Arc, RwLock};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use crate::crypto::public_key::PublicKey;
use crate::trust::der::{self, MAX_ENCODED_BYTES, PRIVATE_KEY};

const BEGIN: &str = "-----BEGIN PUBLIC KEY-----";
const END: &str = "-----END PUBLIC KEY-----";
const MAX_CACHED_KEYS: usize = 32;

/// Never waited for: a thread that finds it locked parses afresh, so a forked child cannot hang on it.
static RECENT: RwLock<VecDeque<(String, Arc<PublicKey>)>> = RwLock::new(VecDeque::new());

/// Every public key in `text`, of which there is at least one.
pub(super) fn parse(text: &str) -> Result<Vec<Arc<PublicKey>>, String> {
    if let Ok(recent) = RECENT.try_read()
        && let Some((_, key)) = recent.iter().find(|(cached, _)| cached == text)
    {
        return Ok(vec![Arc::clone(key)]);
    }
    let keys = parse_afresh(text)?;
    if let ([key], Ok(mut recent)) = (&keys[..], RECENT.try_write())
        && text.len() <= MAX_ENCODED_BYTES
    {
        recent.truncate(MAX_CACHED_KEYS - 1);
        recent.push_front((text.to_owned(), Arc::clone(key)));
    }
    Ok(keys)
}

fn parse_afresh(text: &str) -> Result<Vec<Arc<PublicKey>>, String> {
    if text.contains("PRIVATE KEY") {
        return Err(PRIVATE_KEY.into());
    }
    // Picking the PEMs out of a damaged trust file would drop its rules.
    if text.contains('{') {
        return Err("a JSON file of keys is one object, with no comment or other text before it".into());
    }
    if !text.contains(BEGIN) {
        let bytes = der::from_base64(text).ok_or_else(|| {
            format!("expected a PEM public key ({BEGIN}), a whole key as DER or its base64, or a JSON file of keys")
        })?;
        return Ok(vec![Arc::new(der::parse(&bytes)?)]);
    }
    let bodies =
        text.split(BEGIN).skip(1).map(|block| block.split_once(END).ok_or("the PEM is cut short: it has no END line"));
    bodies.map(|body| decode(body?.0).map(Arc::new)).collect()
}

/// The standard spelling of a key: 64 characters a line.
pub(crate) fn encode(der: &[u8]) -> String {
    let lines: Vec<String> = der.chunks(48).map(|line| STANDARD.encode(line)).collect();
    format!("{BEGIN}\n{}\n{END}\n", lines.join("\n"))
}

fn decode(body: &str) -> Result<PublicKey, String> {
    if body.len() > MAX_ENCODED_BYTES {
        return Err("the PEM is too long to be an Ed25519 or ML-DSA-65 key".into());
    }
    // An environment variable holds its line breaks as a backslash and a letter.
    let base64: String = body.replace("\\n", "").replace("\\r", "").split_whitespace().collect();
    der::parse(&STANDARD.decode(base64).map_err(|_| "the PEM's base64 is damaged")?)
}

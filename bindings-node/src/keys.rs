//! Key sets.

use std::borrow::Cow;

use counterfoil::{Error, Keys};
use napi::bindgen_prelude::{Either, External};
use napi_derive::napi;

use crate::call::{Text, guarded, guarded_json};

/// Pairs of id and text, or a set loaded earlier. A text without an id is in any form that `Keys::parse` reads.
pub type KeySource<'a> = Either<Vec<(Option<String>, Text<'a>)>, &'a External<Keys>>;

pub fn load<'a>(source: &KeySource<'a>) -> Result<Cow<'a, Keys>, Error> {
    match source {
        Either::A(texts) => {
            let mut keys = Keys::default();
            texts.iter().try_for_each(|(id, text)| keys.add(id.as_deref(), text))?;
            Ok(Cow::Owned(keys))
        }
        Either::B(loaded) => Ok(Cow::Borrowed(loaded)),
    }
}

#[napi]
pub fn merge_keys(sources: Vec<KeySource<'_>>) -> napi::Result<External<Keys>> {
    guarded(|| {
        let mut keys = Keys::default();
        for source in &sources {
            keys.merge(load(source)?.into_owned());
        }
        Ok(External::new(keys))
    })
}

#[napi]
pub fn keys_from_trust_file(text: Text<'_>) -> napi::Result<External<Keys>> {
    guarded(|| Ok(External::new(Keys::from_trust_file(text)?)))
}

#[napi]
pub fn require_fingerprints(keys: &External<Keys>, fingerprints: Vec<String>) -> napi::Result<()> {
    guarded(|| Ok(keys.require_fingerprints(&fingerprints)?))
}

#[napi]
pub fn list_keys(keys: &External<Keys>) -> napi::Result<String> {
    guarded_json(|| Ok(keys.list()))
}

#[napi]
pub fn key_fingerprint(pem: Text<'_>) -> napi::Result<String> {
    guarded(|| Ok(counterfoil::key_fingerprint(pem)?))
}

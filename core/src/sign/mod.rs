//! Signs evidence, for fixtures, benchmarks and systems that produce orchestration exports.
//!
//! Each function takes JSON and gives canonical JSON, from the same statement of signed members that verification
//! reads. Seeds, ids and times all come from the caller, so the same input always gives the same bytes.
//!
//! ```
//! use counterfoil::sign::{Generation, SigningKey, seal_trust_record};
//! use counterfoil::{Keys, Options, verify_execution_trust_record_offline};
//!
//! let mut seed = [0; 32];
//! getrandom::fill(&mut seed).expect("the system has randomness");
//! let key = SigningKey::ed25519("default", &seed);
//! let body = r#"{"trustRecordId": "r-1", "transaction": {}, "createdAt": "2026-10-05T09:00:00.000Z"}"#;
//! let record = seal_trust_record(body, Generation::E, &[&key])?;
//!
//! let keys = Keys::from_pems([(key.id(), key.public_key_pem())])?;
//! assert!(verify_execution_trust_record_offline(record, &keys, &Options::default())?.valid);
//! # Ok::<(), counterfoil::Error>(())
//! ```

mod key;
mod trails;
mod trust_record;

use std::borrow::Cow;

#[cfg(feature = "export")]
pub use crate::export::layout::recorder::Recorder;
pub use crate::kinds::trust_record::generation::Generation;
pub use key::SigningKey;
pub use trails::{approval_log_line, link_audit_event, seal_approval, seal_audit_event, seal_intent, seal_refusal};
pub use trust_record::{add_receipt, link_execution, seal_authorization, seal_trust_record};

use crate::check::layout::Layout;
use crate::json::{self, Document, Value};
use crate::{Code, Error, Finding, Limits};

/// Parses JSON as strictly as verification will, once it is inside `enclosing` levels.
pub(crate) fn read_within<T>(
    json: &[u8],
    enclosing: usize,
    then: impl FnOnce(Value<'_>) -> Result<T, Error>,
) -> Result<T, Error> {
    let limits = Limits::default();
    let text = json::decode(json, limits.max_record_bytes).map_err(Finding::into_error)?;
    then(Document::parse(&text, limits.max_depth - enclosing).map_err(Finding::into_error)?.root())
}

fn read<T>(json: impl AsRef<[u8]>, then: impl FnOnce(Value<'_>) -> Result<T, Error>) -> Result<T, Error> {
    read_within(json.as_ref(), 0, then)
}

pub(crate) fn malformed(member: &str, message: &str) -> Error {
    Finding::error(Code::MalformedRecord, format!("/{member}"), message).into_error()
}

pub(crate) fn required_text<'a>(object: Value<'a>, name: &str) -> Result<Cow<'a, str>, Error> {
    object.text(name).ok_or_else(|| malformed(name, &format!("expected an object with the string `{name}`")))
}

/// The signed time of an artifact that has all that its kind requires.
fn signed_time<'a>(layout: &Layout, artifact: Value<'a>) -> Result<Cow<'a, str>, Error> {
    match layout.required.iter().find(|name| artifact.present(name).is_none()) {
        Some(name) => Err(malformed(name, &format!("every {} has `{name}`", layout.kind))),
        None => required_text(artifact, layout.time),
    }
}

/// A member of the link before this one as JSON, or `null` at the start of a chain.
fn hash_before(previous: Option<&str>, name: &str) -> Result<String, Error> {
    let hash = |previous: Value<'_>| {
        let mut json = String::new();
        json::write_string(&mut json, &required_text(previous, name)?);
        Ok(json)
    };
    previous.map_or(Ok("null".to_owned()), |previous| read(previous, hash))
}

/// One more than the position of the link before this one, or 1, as JSON.
fn position_after(previous: Option<&str>, name: &str) -> Result<String, Error> {
    let next = |previous: Value<'_>| {
        let next = previous.get(name).and_then(Value::as_u64).and_then(|position| position.checked_add(1));
        next.ok_or_else(|| malformed(name, "the previous link has no position"))
    };
    Ok(previous.map_or(Ok(1), |previous| read(previous, next))?.to_string())
}

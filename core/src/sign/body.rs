//! Reads the JSON that a caller gives to be signed.

use std::borrow::Cow;

use crate::check::layout::Layout;
use crate::code::Code;
use crate::error::Error;
use crate::finding::Finding;
use crate::json::string::write_string;
use crate::json::text::decode_text;
use crate::json::value::{Document, Value};
use crate::limits::Limits;

/// Parses JSON as strictly as verification will, once it is inside `enclosing` levels.
pub(super) fn read_within<T>(
    json: &[u8],
    enclosing: usize,
    then: impl FnOnce(Value<'_>) -> Result<T, Error>,
) -> Result<T, Error> {
    let limits = Limits::default();
    let text = decode_text(json, limits.max_record_bytes).map_err(Finding::into_error)?;
    then(Document::parse(&text, limits.max_depth - enclosing).map_err(Finding::into_error)?.root())
}

pub(super) fn read<T>(json: impl AsRef<[u8]>, then: impl FnOnce(Value<'_>) -> Result<T, Error>) -> Result<T, Error> {
    read_within(json.as_ref(), 0, then)
}

pub(super) fn malformed(member: &str, message: &str) -> Error {
    Finding::error(Code::MalformedRecord, format!("/{member}"), message).into_error()
}

pub(super) fn required_text<'a>(object: Value<'a>, name: &str) -> Result<Cow<'a, str>, Error> {
    object.text(name).ok_or_else(|| malformed(name, &format!("expected an object with the string `{name}`")))
}

/// The signed time of an artifact that has all that its kind requires.
pub(super) fn signed_time<'a>(layout: &Layout, artifact: Value<'a>) -> Result<Cow<'a, str>, Error> {
    match layout.required.iter().find(|name| artifact.present(name).is_none()) {
        Some(name) => Err(malformed(name, &format!("every {} has `{name}`", layout.kind))),
        None => required_text(artifact, layout.time),
    }
}

/// A member of the link before this one as JSON, or `null` at the start of a chain.
pub(super) fn hash_before(previous: Option<&str>, name: &str) -> Result<String, Error> {
    let hash = |previous: Value<'_>| {
        let mut json = String::new();
        write_string(&mut json, &required_text(previous, name)?);
        Ok(json)
    };
    previous.map_or(Ok("null".to_owned()), |previous| read(previous, hash))
}

/// One more than the position of the link before this one, or 1, as JSON.
pub(super) fn position_after(previous: Option<&str>, name: &str) -> Result<String, Error> {
    let next = |previous: Value<'_>| {
        let next = previous.get(name).and_then(Value::as_u64).and_then(|position| position.checked_add(1));
        next.ok_or_else(|| malformed(name, "the previous link has no position"))
    };
    Ok(previous.map_or(Ok(1), |previous| read(previous, next))?.to_string())
}

//! JSON as the JavaScript signer reads and writes it.
//!
//! Parsing leaves every scalar in its canonical spelling and every object in canonical order, so writing is copying.
//! Neither recurses: depth costs no stack.

mod number;
mod parse;
mod string;
mod value;
mod write;

use std::borrow::Cow;

pub(crate) use string::{next_special, quoted};
pub use string::{text_from_utf16, write_string, write_utf16_string};
pub(crate) use value::{Document, Name, Value};
pub(crate) use write::Object;

use crate::report::Finding;
use crate::{Code, Error, Limits};

/// The positions that a chain may have: from 1, and with room to count on.
pub(crate) const POSITIONS: std::ops::Range<u64> = 1..1 << 53;

/// Decodes UTF-8, or whatever a byte-order mark names, refusing more than `max_bytes` of the result.
pub(crate) fn decode(bytes: &[u8], max_bytes: usize) -> Result<Cow<'_, str>, Finding> {
    // UTF-16 is at most twice as long as UTF-8, plus its mark.
    if bytes.len() / 2 > max_bytes.saturating_add(1) {
        return Err(too_large(max_bytes));
    }
    match encoding_rs::UTF_8.decode(bytes) {
        (_, _, true) => Err(Finding::error(
            Code::MalformedJson,
            "",
            "the input is not UTF-8, or UTF-16 with a byte-order mark. It may be compressed, or saved in another encoding.",
        )),
        (text, ..) if text.len() > max_bytes => Err(too_large(max_bytes)),
        (text, ..) => Ok(text),
    }
}

pub(crate) fn too_large(max_bytes: usize) -> Finding {
    let message =
        format!("the item is larger than the limit of {max_bytes} bytes. Raise the limit if that size is expected.");
    Finding::error(Code::LimitExceeded, "", message)
}

/// Appends one member name to a JSON Pointer.
pub(crate) fn pointer_to(parent: &str, name: &str) -> String {
    format!("{parent}/{}", name.replace('~', "~0").replace('/', "~1"))
}

/// What is left of `pointer` if it is at or below `parent`.
pub(crate) fn below<'a>(pointer: &'a str, parent: &str) -> Option<&'a str> {
    pointer.strip_prefix(parent).filter(|rest| rest.is_empty() || rest.starts_with('/'))
}

/// The bytes that Parmana's signer would sign for this JSON. It is not RFC 8785: keys that look like array indices
/// come first. Numbers are rounded as JavaScript rounds them, and a repeated key is an error.
///
/// ```
/// let canonical = counterfoil::canonicalize(r#"{"b": 1.0, "10": 1e21, "9": "\u00e9"}"#)?;
/// assert_eq!(canonical, r#"{"9":"é","10":1e+21,"b":1}"#);
/// # Ok::<(), counterfoil::Error>(())
/// ```
pub fn canonicalize(json: impl AsRef<[u8]>) -> Result<String, Error> {
    canonicalize_within(json, &Limits::default())
}

/// [`canonicalize`] under other limits. The size allowed is that of an export.
pub fn canonicalize_within(json: impl AsRef<[u8]>, limits: &Limits) -> Result<String, Error> {
    let text = decode(json.as_ref(), limits.max_export_bytes).map_err(Finding::into_error)?;
    let document = Document::parse_rounding(&text, limits.max_depth).map_err(Finding::into_error)?;
    Ok(document.root().to_text())
}

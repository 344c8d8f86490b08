//! The canonical form of any JSON, for callers.

use crate::error::Error;
use crate::finding::Finding;
use crate::json::text::decode_text;
use crate::json::value::Document;
use crate::limits::Limits;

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
    let text = decode_text(json.as_ref(), limits.max_export_bytes).map_err(Finding::into_error)?;
    let document = Document::parse_rounding(&text, limits.max_depth).map_err(Finding::into_error)?;
    Ok(document.root().to_text())
}

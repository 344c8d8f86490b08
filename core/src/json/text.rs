//! From bytes to text of a bounded size.

use std::borrow::Cow;

use crate::code::Code;
use crate::finding::Finding;

/// Decodes UTF-8, or whatever a byte-order mark names, refusing more than `max_bytes` of the result.
pub(crate) fn decode_text(bytes: &[u8], max_bytes: usize) -> Result<Cow<'_, str>, Finding> {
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

//! Whether a file holds evidence, when its name does not say.

use crate::examine::likeness::is_evidence;
use crate::examine::shape::{KNOWN_TABLES, recognise};
use crate::input::item::Content;
use crate::input::items::{Items, Next};
use crate::input::named::Input;
use crate::json::value::Document;
use crate::limits::Limits;

/// Members by which evidence is known even when it is torn, or longer than what is looked at.
const TELLING_NAMES: [&str; 4] = ["\"trustRecordId\"", "\"trustRecordHash\"", "\"keyId\"", "\"signature_json\""];

/// Whether any item in `start`, the first bytes of a file, is shaped like evidence. Nothing is verified.
///
/// ```
/// assert!(counterfoil::starts_like_evidence(&std::fs::read("../examples/evidence/refusal.json")?));
/// assert!(!counterfoil::starts_like_evidence(br#"{"level": "info"}"#));
/// # Ok::<(), std::io::Error>(())
/// ```
pub fn starts_like_evidence(start: &[u8]) -> bool {
    let mut items = Items::new(Input::new("", start), &Limits::default(), KNOWN_TABLES);
    let mut is_first = true;
    while let Next::Item(item) = items.next(true) {
        match item.content {
            Content::Row(_) => return true,
            Content::Json(bytes) if is_like_evidence(&String::from_utf8_lossy(&bytes), is_first) => return true,
            _ => is_first = false,
        }
    }
    false
}

fn is_like_evidence(item: &str, is_first: bool) -> bool {
    item.starts_with('{')
        && match Document::parse_with_flaws(item, usize::MAX) {
            Ok(document) => is_evidence(document.root()) || recognise(document.root()).is_ok(),
            Err(_) => is_first && TELLING_NAMES.iter().any(|name| item.contains(name)),
        }
}

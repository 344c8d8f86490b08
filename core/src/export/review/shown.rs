//! What a review shows of a value while payloads are hidden.

use crate::json::value::Value;

const MAX_WORD_BYTES: usize = 100;

/// A value that should be a label or an id. An object or array may hold content, so it stays in the payload.
pub(super) fn shown(value: Value<'_>) -> String {
    match value.as_str() {
        Some(text) => text.into_owned(),
        None if value.is_object() => "{...}".to_owned(),
        None if value.is_array() => "[...]".to_owned(),
        None => value.to_text(),
    }
}

/// A tool call's name, decision or outcome. Anything but a short word, such as an error's text, may hold content.
pub(super) fn shown_word(value: Value<'_>) -> String {
    let named = ["name", "decision", "id"].iter().find_map(|member| value.get(member));
    let is_word = |text: &String| text.len() <= MAX_WORD_BYTES && !text.contains(char::is_whitespace);
    Some(shown(named.unwrap_or(value))).filter(is_word).unwrap_or_else(|| "(in the payload)".to_owned())
}

//! Strings as `JSON.stringify` escapes them, and the order of keys in a JavaScript object.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt::Write;

/// A one in every byte, for testing eight bytes at once.
const ONES: u64 = u64::MAX / 255;

/// Zero unless the bytes hold a quote, backslash or control character. The lowest bit that is set is in the first.
#[inline]
fn specials_in(bytes: [u8; 8]) -> u64 {
    let word = u64::from_le_bytes(bytes);
    // Flipping bit 1 moves the quote to 0x20 and keeps control characters below it, so one test finds both.
    let low = (word ^ (ONES * 0x02)).wrapping_sub(ONES * 0x21);
    let backslash = (word ^ (ONES * u64::from(b'\\'))).wrapping_sub(ONES);
    (low | backslash) & !word & (ONES * 0x80)
}

/// Whether the text holds a quote, backslash or control character.
#[inline]
pub(super) fn has_special(text: &str) -> bool {
    let bytes = text.as_bytes();
    let Some(&last) = bytes.last_chunk() else { return next_special(bytes, 0) < bytes.len() };
    // The last eight bytes overlap the chunks, which is quicker than testing what is left one at a time.
    bytes.as_chunks().0.iter().fold(specials_in(last), |found, &chunk| found | specials_in(chunk)) != 0
}

/// The offset of the first quote, backslash or control character at or after `from`, else the length.
#[inline]
pub(crate) fn next_special(bytes: &[u8], mut from: usize) -> usize {
    while let Some(chunk) = bytes[from..].first_chunk::<8>() {
        let found = specials_in(*chunk);
        if found != 0 {
            return from + found.trailing_zeros() as usize / 8;
        }
        from += 8;
    }
    from + bytes[from..].iter().take_while(|&&byte| byte >= 0x20 && byte != b'"' && byte != b'\\').count()
}

/// Appends `text` as a canonical JSON string.
#[inline]
pub fn write_string(out: &mut String, text: &str) {
    out.push('"');
    if has_special(text) {
        write_escaped(out, text);
    } else {
        out.push_str(text);
    }
    out.push('"');
}

/// A label from the evidence, fit for a message: in quotes, escaped and of bounded length.
pub(crate) fn quoted(label: &str) -> String {
    let mut text = String::new();
    write_string(&mut text, &label[..label.floor_char_boundary(200)]);
    text
}

/// Appends a JavaScript or Python string, which may hold lone surrogates, as a canonical JSON string.
pub fn write_utf16_string(out: &mut String, units: &[u16]) {
    out.push('"');
    write_units(out, units.iter().copied());
    out.push('"');
}

/// JSON text held in a host string, as UTF-8. Lone surrogates become escapes, which mean the same.
pub fn text_from_utf16(units: &[u16]) -> String {
    let mut text = String::with_capacity(units.len());
    let mut after_backslash = false;
    for decoded in char::decode_utf16(units.iter().copied()) {
        match &decoded {
            Ok(character) => text.push(*character),
            // An escape here would turn a bad escape sequence into a good one.
            Err(_) if after_backslash => text.push(char::REPLACEMENT_CHARACTER),
            Err(lone) => write_unit_escape(&mut text, lone.unpaired_surrogate()),
        }
        after_backslash = decoded == Ok('\\') && !after_backslash;
    }
    text
}

fn write_escaped(out: &mut String, text: &str) {
    let mut start = 0;
    loop {
        let end = next_special(text.as_bytes(), start);
        out.push_str(&text[start..end]);
        let Some(&special) = text.as_bytes().get(end) else { return };
        write_char(out, char::from(special));
        start = end + 1;
    }
}

/// The canonical spelling of `text`, without quotes.
pub(super) fn escape(text: &str) -> Cow<'_, str> {
    if !has_special(text) {
        return Cow::Borrowed(text);
    }
    let mut escaped = String::new();
    write_escaped(&mut escaped, text);
    Cow::Owned(escaped)
}

/// The text that a string's body stands for. A lone surrogate becomes U+FFFD.
pub(super) fn unescape(body: &str) -> Cow<'_, str> {
    if !has_special(body) {
        return Cow::Borrowed(body);
    }
    char::decode_utf16(units(body)).map(|decoded| decoded.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}

/// The JSON text that a canonical string body stands for, with lone surrogates as [`text_from_utf16`] leaves them.
#[cfg(feature = "export")]
pub(super) fn unescape_json(mut body: &str) -> String {
    let mut text = String::with_capacity(body.len());
    while let Some((plain, escaped)) = body.split_once('\\') {
        text.push_str(plain);
        let (escape, rest) = body[plain.len()..].split_at(if escaped.starts_with('u') { 6 } else { 2 });
        // A canonical body spells a pair as its character, so every escaped surrogate is a lone one.
        match units(escape).next().and_then(|unit| char::from_u32(unit.into())) {
            Some(character) => text.push(character),
            None if text.bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 0 => text.push_str(escape),
            None => text.push(char::REPLACEMENT_CHARACTER),
        }
        body = rest;
    }
    text + body
}

pub(super) fn write_units(out: &mut String, units: impl Iterator<Item = u16>) {
    for decoded in char::decode_utf16(units) {
        match decoded {
            Ok(character) => write_char(out, character),
            Err(lone) => write_unit_escape(out, lone.unpaired_surrogate()),
        }
    }
}

fn write_char(out: &mut String, character: char) {
    match character {
        '"' => out.push_str("\\\""),
        '\\' => out.push_str("\\\\"),
        '\u{8}' => out.push_str("\\b"),
        '\u{c}' => out.push_str("\\f"),
        '\n' => out.push_str("\\n"),
        '\r' => out.push_str("\\r"),
        '\t' => out.push_str("\\t"),
        '\0'..' ' => write_unit_escape(out, character as u16),
        _ => out.push(character),
    }
}

fn write_unit_escape(out: &mut String, unit: u16) {
    // Writing to a String cannot fail.
    let _ = write!(out, "\\u{unit:04x}");
}

/// The UTF-16 code units of a string's body, whose escapes the parser has checked.
pub(super) fn units(body: &str) -> impl Iterator<Item = u16> {
    let mut source = body.encode_utf16();
    std::iter::from_fn(move || {
        let unit = source.next()?;
        if unit != u16::from(b'\\') {
            return Some(unit);
        }
        Some(match source.next()? as u8 {
            b'b' => 0x8,
            b'f' => 0xc,
            b'n' => 0xa,
            b'r' => 0xd,
            b't' => 0x9,
            b'u' => {
                let digits = source.by_ref().take(4).filter_map(|digit| char::from(digit as u8).to_digit(16));
                digits.fold(0, |unit, digit| unit << 4 | digit as u16)
            }
            itself => u16::from(itself),
        })
    })
}

/// Orders two keys, given as string bodies: array indices by value, then the rest by UTF-16 code unit.
pub(super) fn key_order(left: &str, right: &str) -> Ordering {
    match (array_index(left), array_index(right)) {
        (None, None) => {}
        (left, right) => return left.unwrap_or(u32::MAX).cmp(&right.unwrap_or(u32::MAX)),
    }
    for (a, b) in left.bytes().zip(right.bytes()) {
        // Bytes and code units agree until an escape, or a character from U+E000 up.
        if a == b'\\' || b == b'\\' || a.min(b) >= 0xEE {
            return units(left).cmp(units(right));
        }
        if a != b {
            return a.cmp(&b);
        }
    }
    left.len().cmp(&right.len())
}

/// The first eight bytes of a key, given with its quotes, as a number that sorts as `key_order` does wherever two differ.
/// Zero where bytes may mislead: a possible array index, an escape or a character beyond ASCII.
#[inline]
pub(super) fn order_prefix(quoted: &str) -> u64 {
    let body = &quoted.as_bytes()[1..quoted.len() - 1];
    let prefix = match body.first_chunk() {
        Some(&first) => u64::from_be_bytes(first),
        None => body.iter().zip((0..8).rev()).fold(0, |prefix, (&byte, place)| prefix | u64::from(byte) << (8 * place)),
    };
    let backslashes = (prefix ^ (ONES * u64::from(b'\\'))).wrapping_sub(ONES);
    if (prefix | backslashes) & (ONES * 0x80) != 0 || body.first().is_some_and(u8::is_ascii_digit) { 0 } else { prefix }
}

/// The value of a key that JavaScript treats as an array index: 0 to 2^32 - 2, in plain decimal.
pub(crate) fn array_index(key: &str) -> Option<u32> {
    match key.as_bytes() {
        [b'0'] => Some(0),
        [b'1'..=b'9', rest @ ..] if rest.len() < 10 => key.parse().ok().filter(|&index| index != u32::MAX),
        _ => None,
    }
}

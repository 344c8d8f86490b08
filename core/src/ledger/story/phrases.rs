//! Text from the evidence, as parts of a sentence. None of it can start a sentence of its own.

use jiff::Timestamp;

use crate::json::value::{Document, Value};
use crate::plain_text::visible;
use crate::time::Millis;

const MAX_QUOTED_BYTES: usize = 300;
const MAX_DETAILS_TOLD: usize = 8;
const MAX_DEPTH_TOLD: usize = 3;
const MAX_NAMES_TOLD: usize = 10;
const MAX_PLAIN_NAME_BYTES: usize = 32;
const MAX_PLAIN_NAME_WORDS: usize = 3;
/// A caller names its own parameters, and must not seem to speak for us of what was approved or checked.
const OUR_WORD_STEMS: [&str; 7] = ["approv", "authori", "check", "genuine", "sign", "valid", "verif"];
const MIN_HASH_DIGITS: usize = 40;

/// In curly quotes, which the text itself then cannot close.
pub(super) fn quote(text: &str) -> String {
    let shown = &text[..text.floor_char_boundary(MAX_QUOTED_BYTES)];
    let cut = if shown.len() < text.len() { "…" } else { "" };
    format!("“{}{cut}”", visible(shown).replace(['“', '”', '"'], "'"))
}

/// Such as `a, b, and c`.
pub(super) fn listed(phrases: &[String]) -> String {
    match phrases {
        [] => String::new(),
        [only] => only.clone(),
        [one, other] => format!("{one} and {other}"),
        [first @ .., last] => format!("{}, and {last}", first.join(", ")),
    }
}

pub(super) fn names(names: &[String]) -> String {
    let mut quoted: Vec<String> = names.iter().take(MAX_NAMES_TOLD).map(|name| quote(name)).collect();
    quoted.extend((names.len() > MAX_NAMES_TOLD).then(|| "others".to_owned()));
    listed(&quoted)
}

pub(super) fn moment(time: Millis) -> Option<String> {
    Some(Timestamp::from_millisecond(time).ok()?.strftime("%-d %B %Y at %H:%M UTC").to_string())
}

/// Parameters or a response, such as `amount 18500 INR and order id “1060”`. `None` if they hold nothing.
pub(super) fn details(json: &str) -> Option<String> {
    let document = Document::parse(json, usize::MAX).ok()?;
    let mut details = Details::default();
    details.add(&[], document.root());
    match (details.told.len(), details.untold) {
        (0, 0) => return None,
        (0, _) => return Some("details that are given below".to_owned()),
        (_, 0) => {}
        (_, 1) => details.told.push("one more detail".to_owned()),
        (_, more) => details.told.push(format!("{more} more details")),
    }
    Some(listed(&details.told))
}

#[derive(Default)]
struct Details {
    told: Vec<String>,
    untold: usize,
}

impl Details {
    fn add(&mut self, path: &[&str], value: Value<'_>) {
        if value.is_object() && path.len() < MAX_DEPTH_TOLD {
            self.add_members(path, value);
        } else if !value.is_null() {
            self.tell(path, plain_value(value));
        }
    }

    /// An amount comes first, so that no number of other members can crowd it out.
    fn add_members(&mut self, path: &[&str], object: Value<'_>) {
        let amount = object.get("amount").filter(|amount| amount.as_f64().is_some() || amount.is_string());
        let currency = object.text("currency").filter(|code| amount.is_some() && is_currency_code(code));
        if let Some(amount) = amount {
            let unit = currency.as_ref().map(|code| format!(" {code}")).unwrap_or_default();
            self.tell(&[path, &["amount"]].concat(), plain_value(amount).map(|number| number + &unit));
        }
        for (member, value) in object.members() {
            let is_told =
                amount.is_some() && member.is_in(&["amount"]) || currency.is_some() && member.is_in(&["currency"]);
            if !is_told {
                self.add(&[path, &[&member.text()]].concat(), value);
            }
        }
    }

    fn tell(&mut self, path: &[&str], value: Option<String>) {
        match value.filter(|_| self.told.len() < MAX_DETAILS_TOLD) {
            Some(value) if path.is_empty() => self.told.push(value),
            Some(value) => self.told.push(format!("{} {value}", words(path))),
            None => self.untold += 1,
        }
    }
}

/// `None` for what would mean nothing in a sentence, such as a hash.
fn plain_value(value: Value<'_>) -> Option<String> {
    if let Some(text) = value.as_str() {
        let digits = text.rsplit(':').next().unwrap_or_default();
        let is_hash = digits.len() >= MIN_HASH_DIGITS && digits.bytes().all(|byte| byte.is_ascii_hexdigit());
        return (!is_hash).then(|| quote(&text));
    }
    if value.is_array() {
        return Some(format!("as a list of {}", value.elements().len()));
    }
    let flag = value.as_bool().map(|flag| if flag { "yes" } else { "no" }.to_owned());
    flag.or_else(|| value.as_f64().map(|_| value.to_text()))
}

fn is_currency_code(text: &str) -> bool {
    text.len() == 3 && text.bytes().all(|byte| byte.is_ascii_alphabetic())
}

/// `orderId` and `order_id` give `order id`. A name that could pass for words of ours is quoted.
fn words(path: &[&str]) -> String {
    let name = path.join("_");
    let mut spaced = String::new();
    for (before, character) in [' '].into_iter().chain(name.chars()).zip(name.chars()) {
        if character.is_ascii_uppercase() && before.is_ascii_lowercase() {
            spaced.push(' ');
        }
        spaced.push(if character == '_' { ' ' } else { character.to_ascii_lowercase() });
    }
    let is_identifier = name.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'_');
    let is_short =
        name.len() <= MAX_PLAIN_NAME_BYTES && (1..=MAX_PLAIN_NAME_WORDS).contains(&spaced.split_whitespace().count());
    let sounds_like_us = OUR_WORD_STEMS.iter().any(|stem| spaced.contains(stem));
    if is_identifier && is_short && !sounds_like_us { spaced } else { quote(&path.join(".")) }
}

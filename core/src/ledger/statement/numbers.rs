//! Numbers as people write them. Where `1,250` could be either of two, nothing is guessed.

use bigdecimal::BigDecimal;

use crate::ledger::decimal;

/// Each sign, with the best-known currencies that it stands for.
const CURRENCY_SIGNS: [(char, &[&str]); 5] = [
    ('$', &["USD", "AUD", "CAD", "HKD", "MXN", "NZD", "SGD"]),
    ('€', &["EUR"]),
    ('£', &["GBP"]),
    ('¥', &["CNY", "JPY"]),
    ('₹', &["INR"]),
];
/// The signs that other currencies have too.
const SHARED_SIGNS: [char; 2] = ['$', '£'];
const OTHER_SEPARATORS: [char; 5] = [' ', '\u{a0}', '\u{202f}', '\'', '’'];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum DecimalMark {
    Point,
    Comma,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Spelling {
    NotANumber,
    /// With the mark that it shows, if it reads only one way.
    Certain(BigDecimal, Option<DecimalMark>),
    Ambiguous {
        with_point: BigDecimal,
        with_comma: BigDecimal,
    },
}

impl Spelling {
    pub(crate) fn of(text: &str) -> Self {
        match (read(text, '.', ','), read(text, ',', '.')) {
            (None, None) => Self::NotANumber,
            (Some(number), None) => Self::Certain(number, Some(DecimalMark::Point)),
            (None, Some(number)) => Self::Certain(number, Some(DecimalMark::Comma)),
            (Some(with_point), Some(with_comma)) if with_point == with_comma => Self::Certain(with_point, None),
            (Some(with_point), Some(with_comma)) => Self::Ambiguous { with_point, with_comma },
        }
    }
}

/// The mark of a column: the file's usual one and every one that its cells show, if they all agree.
pub(crate) fn agreed_mark(usual: Option<DecimalMark>, texts: impl Iterator<Item = String>) -> Option<DecimalMark> {
    let shown = texts.filter_map(|text| if let Spelling::Certain(_, mark) = Spelling::of(&text) { mark } else { None });
    let mut marks = usual.into_iter().chain(shown);
    let first = marks.next()?;
    marks.all(|mark| mark == first).then_some(first)
}

/// Whether an amount has the sign of another currency than the one with this code.
pub(crate) fn is_in_other_currency(amount: &str, code: &str) -> bool {
    let is_among = |codes: &[&str]| codes.iter().any(|known| known.eq_ignore_ascii_case(code));
    let has_known_sign = CURRENCY_SIGNS.iter().any(|(_, codes)| is_among(codes));
    let is_wrong = |&(sign, codes): &(char, &[&str])| {
        amount.contains(sign) && !is_among(codes) && (has_known_sign || !SHARED_SIGNS.contains(&sign))
    };
    code.len() == 3 && Spelling::of(amount) != Spelling::NotANumber && CURRENCY_SIGNS.iter().any(is_wrong)
}

/// Whether digits have a leading zero, as an id may and an amount does not.
pub(crate) fn is_padded(text: &str) -> bool {
    matches!(text.as_bytes(), [b'0', b'0'..=b'9', ..])
}

fn read(text: &str, mark: char, separator: char) -> Option<BigDecimal> {
    let (sign, digits) = split_sign(text);
    let (whole, fraction) = digits.split_once(mark).unwrap_or((digits, ""));
    let groups: Vec<&str> = whole.split(|it| it == separator || OTHER_SEPARATORS.contains(&it)).collect();
    let is_plain = |text: &str| !text.starts_with(['+', '-']) && !text.contains(['.', ',']);
    if groups.len() > 1 && !are_thousands(&groups) || !is_plain(fraction) || !is_plain(groups[0]) {
        return None;
    }
    let point = if fraction.is_empty() { "" } else { "." };
    decimal::parse(&format!("{sign}{}{point}{fraction}", groups.concat()))
}

/// A negative number is also written `(70)` and `70-`.
fn split_sign(text: &str) -> (&str, &str) {
    fn bare(text: &str) -> &str {
        text.trim_matches(|character: char| {
            character.is_whitespace() || CURRENCY_SIGNS.iter().any(|&(sign, _)| sign == character)
        })
    }
    let text = bare(text);
    let in_brackets = text.strip_prefix('(').and_then(|inner| inner.strip_suffix(')'));
    match in_brackets.or(text.strip_prefix(['-', '−'])).or(text.strip_suffix('-')) {
        Some(digits) => ("-", bare(digits)),
        None => ("", bare(text.strip_prefix('+').unwrap_or(text))),
    }
}

/// In threes, or as in India, `1,85,000`.
fn are_thousands(groups: &[&str]) -> bool {
    let [first, middle @ .., last] = groups else { return false };
    groups.iter().all(|group| group.bytes().all(|byte| byte.is_ascii_digit()))
        && (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && middle.iter().all(|group| (2..=3).contains(&group.len()))
        && last.len() == 3
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_spelling_has_its_number_or_none() {
        let certain = |text| {
            if let Spelling::Certain(number, _) = Spelling::of(text) { decimal::spell(&number) } else { "?".into() }
        };
        for (text, number) in [
            ("18500.00", "18500"),
            ("18.500,50", "18500.5"),
            ("1,85,000", "185000"),
            ("18\u{a0}500,5", "18500.5"),
            ("1'250.50", "1250.5"),
            ("0,125", "0.125"),
            ("(₹ 70.10)", "-70.1"),
            ("-$70", "-70"),
            ("70,1-", "-70.1"),
            ("1.85E+04", "18500"),
            (".5", "0.5"),
        ] {
            assert_eq!(certain(text), number, "{text}");
        }
        for text in
            ["", "-", ".", "n/a", "1,2,3", "1.2.3", "--5", "5.-1", "1 2", "70 USD", "1_0", "1e999999999", "2026-11-24"]
        {
            assert_eq!(Spelling::of(text), Spelling::NotANumber, "{text}");
        }
        assert!(["1,250", "18.500"].iter().all(|text| matches!(Spelling::of(text), Spelling::Ambiguous { .. })));
    }
}

//! Numbers as people write them. Where `1,250` could be either of two, nothing is guessed.

use bigdecimal::BigDecimal;

use crate::ledger::decimal;
use crate::ledger::statement::currency::Currency;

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
        let Some(amount) = Amount::of(text) else { return Self::NotANumber };
        match (amount.read('.', ','), amount.read(',', '.')) {
            (None, None) => Self::NotANumber,
            (Some(number), None) => Self::Certain(number, Some(DecimalMark::Point)),
            (None, Some(number)) => Self::Certain(number, Some(DecimalMark::Comma)),
            (Some(with_point), Some(with_comma)) if with_point == with_comma => Self::Certain(with_point, None),
            (Some(with_point), Some(with_comma)) => Self::Ambiguous { with_point, with_comma },
        }
    }
}

/// The mark of a column: the file's usual one and every one that its cells show, if they all agree.
pub(super) fn agreed_mark<'a>(usual: Option<DecimalMark>, texts: impl Iterator<Item = &'a str>) -> Option<DecimalMark> {
    let shown = texts.filter_map(|text| if let Spelling::Certain(_, mark) = Spelling::of(text) { mark } else { None });
    let mut marks = usual.into_iter().chain(shown);
    let first = marks.next()?;
    marks.all(|mark| mark == first).then_some(first)
}

/// Those that are written beside the digits of an amount.
pub(crate) fn currencies_of(text: &str) -> Vec<Currency> {
    Amount::of(text).map(|amount| amount.currencies).unwrap_or_default()
}

/// Whether digits have a leading zero, as an id may and an amount does not.
pub(crate) fn is_padded(text: &str) -> bool {
    matches!(text.as_bytes(), [b'0', b'0'..=b'9', ..])
}

/// Digits, and what stands around them.
struct Amount<'a> {
    digits: &'a str,
    is_negative: bool,
    currencies: Vec<Currency>,
}

impl<'a> Amount<'a> {
    /// A negative one is written `-70`, `70-`, `(70)` or `70 Cr`. One with two signs is no amount.
    fn of(text: &'a str) -> Option<Self> {
        let is_digit = |character: char| character.is_ascii_digit();
        let (first, end) = (text.find(is_digit)?, text.rfind(is_digit)? + 1);
        // The point of `.5` belongs to the digits, and that of `Rs.5` does not.
        let before_mark = text[..first].strip_suffix(['.', ',']).filter(|rest| !rest.ends_with(char::is_alphabetic));
        let before = before_mark.unwrap_or(&text[..first]);
        let after = text[end..].replacen("/-", " ", 1);
        let around = format!("{before} {after}");

        let is_in_brackets = before.matches('(').count() > before.matches(')').count();
        let minus_signs = around.matches(['-', '−']).count() + usize::from(is_in_brackets);
        let (mut signs, mut is_negative) = (minus_signs + around.matches('+').count(), minus_signs > 0);
        let mut currencies = Vec::new();
        let words =
            around.split(|it: char| it.is_whitespace() || "+-−().".contains(it)).filter(|word| !word.is_empty());
        for word in words {
            match word.to_ascii_lowercase().as_str() {
                "dr" => signs += 1,
                "cr" => (signs, is_negative) = (signs + 1, true),
                _ => currencies.push(Currency::named(word)?),
            }
        }
        let is_balanced = around.matches('(').count() == around.matches(')').count();
        (signs <= 1 && is_balanced).then_some(Self { digits: &text[before.len()..end], is_negative, currencies })
    }

    fn read(&self, mark: char, separator: char) -> Option<BigDecimal> {
        let (whole, fraction) = self.digits.split_once(mark).unwrap_or((self.digits, ""));
        let groups: Vec<&str> = whole.split(|it| it == separator || OTHER_SEPARATORS.contains(&it)).collect();
        let is_plain = |text: &str| !text.starts_with(['+', '-']) && !text.contains(['.', ',']);
        if groups.len() > 1 && !are_thousands(&groups) || !is_plain(fraction) || !is_plain(groups[0]) {
            return None;
        }
        let (sign, point) = (if self.is_negative { "-" } else { "" }, if fraction.is_empty() { "" } else { "." });
        decimal::parse(&format!("{sign}{}{point}{fraction}", groups.concat()))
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
            ("USD 70", "70"),
            ("Rs.70/-", "70"),
            ("INR 1,964.00 Dr", "1964"),
            ("70.00(CR)", "-70"),
        ] {
            assert_eq!(certain(text), number, "{text}");
        }
        for text in [
            "",
            "-",
            ".",
            "n/a",
            "1,2,3",
            "1.2.3",
            "--5",
            "5.-1",
            "1 2",
            "70 apples",
            "-70 Cr",
            "(70",
            "4 Nov",
            "1_0",
            "1e999999999",
            "2026-11-24",
        ] {
            assert_eq!(Spelling::of(text), Spelling::NotANumber, "{text}");
        }
        assert!(["1,250", "18.500"].iter().all(|text| matches!(Spelling::of(text), Spelling::Ambiguous { .. })));
    }
}

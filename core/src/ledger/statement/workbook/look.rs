//! How a workbook shows a value, which is what its reader takes it to be.

use std::str::Chars;

use calamine::Data;

use crate::ledger::statement::cell::Value;
use crate::ledger::statement::currency::Currency;
use crate::ledger::statement::numbers::is_padded;

/// How much of `2026-11-24T06:52:48.169` is shown.
const TO_THE_DAY: usize = 10;
const TO_THE_MINUTE: usize = 16;
const TO_THE_SECOND: usize = 19;
const TO_THE_MILLISECOND: usize = 23;
/// A spreadsheet keeps no more.
const MAX_ID_DIGITS: usize = 15;

#[derive(Clone, Copy, Default)]
pub(super) struct Look {
    pub(super) currency: Option<Currency>,
    /// It is followed by `Cr`.
    is_credit: bool,
    /// A negative one is followed by `Dr`, in place of its minus sign.
    negative_is_debit: bool,
    /// Zeros fill a whole number to this many digits, as they do an id.
    padded_length: Option<usize>,
    /// The letters of a currency can make `calamine` take such a format for a date's.
    has_digit_places: bool,
    /// `None` if that is not known.
    time_length: Option<usize>,
}

impl Look {
    /// By Excel's number format, which is `code` or else the built-in one with this `id`.
    pub(super) fn of_format(id: u32, code: Option<&str>) -> Self {
        let code = code.unwrap_or(match id {
            5..=8 | 42 | 44 => "$#",
            18 | 20 | 22 => "h:mm",
            19 | 21 | 45..=47 => "h:mm:ss",
            _ => "",
        });
        let mut characters = code.chars();
        let (positive, negative) = (Section::read(&mut characters), Section::read(&mut characters));
        let (unquoted, shown) = (positive.unquoted.to_ascii_lowercase(), Self::of_text(&positive.all));
        let lengths = [("s.0", TO_THE_MILLISECOND), ("s", TO_THE_SECOND), ("h", TO_THE_MINUTE), ("", TO_THE_DAY)];
        Self {
            has_digit_places: unquoted.contains('#') || unquoted.contains('0') && !unquoted.contains("s.0"),
            time_length: lengths.iter().find(|(letters, _)| unquoted.contains(letters)).map(|&(_, length)| length),
            currency: positive.currency.or(shown.currency).or(negative.currency),
            negative_is_debit: Self::of_text(&negative.all).negative_is_debit,
            ..shown
        }
    }

    /// By the text that stands in the cell.
    pub(super) fn of_text(shown: &str) -> Self {
        let lengths = [TO_THE_DAY, TO_THE_MINUTE, TO_THE_SECOND];
        let has = |word: &str| shown.split(|it: char| !it.is_alphabetic()).any(|it| it.eq_ignore_ascii_case(word));
        let is_id = is_padded(shown) && shown.len() <= MAX_ID_DIGITS && shown.bytes().all(|it| it.is_ascii_digit());
        Self {
            currency: Currency::within(shown),
            is_credit: has("cr"),
            negative_is_debit: has("dr") && !shown.contains('-'),
            padded_length: is_id.then_some(shown.len()),
            has_digit_places: false,
            time_length: lengths.get(shown.matches(':').count()).copied().filter(|_| !shown.is_empty()),
        }
    }

    /// `None` for an empty cell.
    pub(super) fn value_of(self, data: Data) -> Option<Value> {
        let number = |number: f64| match self.padded_length {
            Some(length) if number.fract() == 0.0 && (0.0..10_f64.powi(length as i32)).contains(&number) => {
                Value::Text(format!("{number:0length$}"))
            }
            _ if number < 0.0 && self.negative_is_debit || number > 0.0 && self.is_credit => {
                Value::Number(-number, self.currency)
            }
            _ => Value::Number(number, self.currency),
        };
        let time = |time: String| Value::Text(time.chars().take(self.time_length.unwrap_or(usize::MAX)).collect());
        Some(match data {
            Data::Empty => return None,
            Data::Float(value) => number(value),
            Data::Int(value) => number(value as f64),
            Data::DateTime(value) if self.has_digit_places => number(value.as_f64()),
            Data::DateTime(value) => {
                let (year, month, day, hour, minute, second, millis) = value.to_ymd_hms_milli();
                time(format!("{year:04}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}.{millis:03}"))
            }
            Data::DateTimeIso(value) => time(value),
            Data::String(text) => Value::Text(text),
            other => Value::Text(other.to_string()),
        })
    }
}

/// The part of a format that is for positive numbers, or the next, which is for negative ones.
#[derive(Default)]
struct Section {
    /// All that it shows.
    all: String,
    /// What is neither quoted nor escaped.
    unquoted: String,
    /// As in `[$€-407]`.
    currency: Option<Currency>,
}

impl Section {
    fn read(characters: &mut Chars<'_>) -> Self {
        let mut section = Self::default();
        while let Some(character) = characters.next() {
            let mut up_to = |end: char| characters.by_ref().take_while(|&it| it != end).collect::<String>();
            match character {
                ';' => break,
                '"' => section.all += &up_to('"'),
                '[' => {
                    // Other brackets hold a colour or a condition.
                    let marked = up_to(']').strip_prefix('$').and_then(|it| Currency::marked(it.split('-').next()?));
                    section.currency = marked.or(section.currency);
                }
                '\\' => section.all.extend(characters.next()),
                // These two leave a space that is as wide as the next character, or fill the cell with it.
                '_' | '*' => section.all.extend(characters.next().map(|_| ' ')),
                _ => {
                    section.all.push(character);
                    section.unquoted.push(character);
                }
            }
        }
        section
    }
}

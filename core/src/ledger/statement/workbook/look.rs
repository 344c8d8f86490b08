//! How a workbook shows a value, which is what its reader takes it to be.

use calamine::Data;

use crate::ledger::statement::cell::Value;
use crate::ledger::statement::currency::Currency;

/// How much of `2026-11-24T06:52:48.169` is shown.
const TO_THE_DAY: usize = 10;
const TO_THE_MINUTE: usize = 16;
const TO_THE_SECOND: usize = 19;
const TO_THE_MILLISECOND: usize = 23;

#[derive(Clone, Copy, Default)]
pub(super) struct Look {
    pub(super) currency: Option<Currency>,
    /// It is followed by `Cr`.
    is_credit: bool,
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
        let (all, unquoted) = first_section(code);
        let unquoted = unquoted.to_ascii_lowercase();
        let lengths = [("s.0", TO_THE_MILLISECOND), ("s", TO_THE_SECOND), ("h", TO_THE_MINUTE), ("", TO_THE_DAY)];
        Self {
            has_digit_places: unquoted.contains('#') || unquoted.contains('0') && !unquoted.contains("s.0"),
            time_length: lengths.iter().find(|(letters, _)| unquoted.contains(letters)).map(|&(_, length)| length),
            ..Self::of_text(&all)
        }
    }

    /// By the text that stands in the cell.
    pub(super) fn of_text(shown: &str) -> Self {
        let lengths = [TO_THE_DAY, TO_THE_MINUTE, TO_THE_SECOND];
        Self {
            currency: Currency::within(shown),
            is_credit: shown.split(|it: char| !it.is_alphabetic()).any(|word| word.eq_ignore_ascii_case("cr")),
            has_digit_places: false,
            time_length: lengths.get(shown.matches(':').count()).copied().filter(|_| !shown.is_empty()),
        }
    }

    /// `None` for an empty cell.
    pub(super) fn value_of(self, data: Data) -> Option<Value> {
        let number = |number: f64| Value::Number(if self.is_credit { -number.abs() } else { number }, self.currency);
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

/// The part of a format that is for positive numbers: all that it shows, and what is neither quoted nor escaped.
fn first_section(code: &str) -> (String, String) {
    let (mut all, mut unquoted, mut characters) = (String::new(), String::new(), code.chars());
    while let Some(character) = characters.next() {
        let mut up_to = |end: char| characters.by_ref().take_while(|&it| it != end).collect::<String>();
        match character {
            ';' => break,
            '"' => all += &up_to('"'),
            // As in `[$€-407]`. Other brackets hold a colour or a condition.
            '[' => all.extend(up_to(']').strip_prefix('$').and_then(|rest| rest.split('-').next())),
            '\\' => all.extend(characters.next()),
            // These two leave a space that is as wide as the next character, or fill the cell with it.
            '_' | '*' => all.extend(characters.next().map(|_| ' ')),
            _ => {
                all.push(character);
                unquoted.push(character);
            }
        }
    }
    (all, unquoted)
}

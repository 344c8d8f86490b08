//! Exact decimal numbers, so that 0.1 and 0.2 make 0.3.

use bigdecimal::BigDecimal;

use crate::json::value::Value;

/// No double needs more digits or a larger exponent, and arithmetic on a far larger one would not end.
const MAX_DIGITS: usize = 400;

/// Digits with an optional sign, point and exponent.
pub(super) fn parse(text: &str) -> Option<BigDecimal> {
    let is_plain = text.len() <= MAX_DIGITS && text.bytes().all(|byte| b"0123456789+-.eE".contains(&byte));
    let number: BigDecimal = text.parse().ok().filter(|_| is_plain)?;
    (number.fractional_digit_count().unsigned_abs() <= MAX_DIGITS as u64).then_some(number)
}

/// A JSON number, as its signer spelled it.
pub(super) fn of(value: Value<'_>) -> Option<BigDecimal> {
    value.as_f64().and_then(|_| parse(&value.to_text()))
}

/// With no exponent, and no trailing zero after a point.
pub(super) fn spell(number: &BigDecimal) -> String {
    number.normalized().to_plain_string()
}

//! Exact decimal numbers, so that 0.1 and 0.2 make 0.3.

use bigdecimal::BigDecimal;

use crate::json::value::Value;

/// No double needs more digits or a larger exponent, and arithmetic on a far larger one would not end.
const MAX_DIGITS: usize = 400;

/// Digits with an optional sign, point and exponent.
pub(super) fn parse(text: &str) -> Option<BigDecimal> {
    let is_plain = text.len() <= MAX_DIGITS && text.bytes().all(|byte| b"0123456789+-.eE".contains(&byte));
    let number: BigDecimal = is_plain.then(|| text.parse().ok())??;
    (number.fractional_digit_count().unsigned_abs() <= MAX_DIGITS as u64).then_some(number)
}

/// A JSON number, as its signer spelled it.
pub(super) fn of(value: Value<'_>) -> Option<BigDecimal> {
    value.as_f64().and_then(|_| parse(&value.to_text()))
}

/// Text such as `99000.50`, as some callers sign an amount. `007`, `1e3` and `5,000` are not numbers.
pub(super) fn of_text(text: &str) -> Option<BigDecimal> {
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, "0"));
    let are_digits = |digits: &str| !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    let is_plain = are_digits(whole) && are_digits(fraction) && (whole == "0" || !whole.starts_with('0'));
    is_plain.then(|| parse(text))?
}

/// With no exponent, and no trailing zero after a point.
pub(super) fn spell(number: &BigDecimal) -> String {
    number.normalized().to_plain_string()
}

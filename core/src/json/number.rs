//! Numbers as JavaScript reads and writes them.

/// The length of the JSON number at the start of `bytes`, and whether it is sure to be canonical already.
pub(super) fn scan(bytes: &[u8]) -> Option<(usize, bool)> {
    let digits_from = |start: usize| {
        let count = bytes.get(start..)?.iter().take_while(|byte| byte.is_ascii_digit()).count();
        (count > 0).then_some(start + count)
    };
    let sign = usize::from(bytes.first() == Some(&b'-'));
    let integer_end = if bytes.get(sign) == Some(&b'0') { sign + 1 } else { digits_from(sign)? };
    let mut end = integer_end;
    if bytes.get(end) == Some(&b'.') {
        end = digits_from(end + 1)?;
    }
    let mantissa_end = end;
    if matches!(bytes.get(end), Some(b'e' | b'E')) {
        end = digits_from(end + 1 + usize::from(matches!(bytes.get(end + 1), Some(b'+' | b'-'))))?;
    }
    // A double tells apart all decimals of 15 digits, so none has a shorter spelling but by losing trailing zeros.
    let is_shortest = end == mantissa_end && end - sign <= 15 && (end == integer_end || bytes[end - 1] != b'0');
    // Zero loses its sign, and a small number gains an exponent.
    Some((end, is_shortest && !bytes.starts_with(b"-0") && !bytes.starts_with(b"0.000000")))
}

/// What `JSON.stringify(JSON.parse(literal))` gives.
pub(super) fn respell<'a>(literal: &str, buffer: &'a mut ryu_js::Buffer) -> &'a str {
    match literal.parse::<f64>() {
        Ok(number) if number.is_finite() => buffer.format_finite(number),
        _ => "null",
    }
}

/// Whether a literal and its respelling have exactly the same decimal value.
pub(super) fn same_value(literal: &str, respelled: &str) -> bool {
    respelled != "null" && magnitude(literal) == magnitude(respelled)
}

/// The significant digits, and the power of ten of the last one. Zero has neither.
fn magnitude(literal: &str) -> (String, i64) {
    let (mantissa, exponent) = literal.split_once(['e', 'E']).unwrap_or((literal, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = [whole.trim_start_matches('-'), fraction].concat();
    let kept = digits.trim_end_matches('0');
    if kept.is_empty() {
        return (String::new(), 0);
    }
    // An exponent too large for i64 equals no double's, whichever way it saturates.
    let shift = (digits.len() - kept.len()) as i64 - fraction.len() as i64;
    (kept.trim_start_matches('0').to_owned(), exponent.parse().unwrap_or(i64::MAX).saturating_add(shift))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_that_is_taken_for_canonical_is_so() {
        let (mut random, mut taken) = (fastrand::Rng::with_seed(754), 0);
        for _ in 0..100_000 {
            let sign = if random.bool() { "-" } else { "" };
            let [whole, fraction] = [(); 2].map(|()| random.u64(..) % 10_u64.pow(random.u32(..12)));
            let literal = format!("{sign}{whole}.{}{fraction}", "0".repeat(random.usize(..8)));
            if scan(literal.as_bytes()) == Some((literal.len(), true)) {
                assert_eq!(respell(&literal, &mut ryu_js::Buffer::new()), literal);
                taken += 1;
            }
        }
        assert!(taken > 10_000, "{taken}");
    }
}

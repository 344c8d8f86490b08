//! Timestamps, read strictly: no guess is made at a missing offset or an order of day and month.

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::Offset;

use crate::error::Error;

/// Reads what a trust file allows: a date, meaning midnight UTC, or `YYYY-MM-DDThh:mm[:ss[.f]]` with `Z` or `±hh:mm`.
pub(crate) fn parse(text: &str) -> Option<Timestamp> {
    match text.len() {
        10 => parse_date_and_time(&format!("{text}T00:00Z"), false),
        _ => parse_date_and_time(text, false),
    }
}

/// [`parse`] for a time that the caller gave.
pub(crate) fn parse_option(text: &str) -> Result<Timestamp, Error> {
    let fault = || format!("{text:?} is not a date, or a time with its offset, such as 2026-11-21T09:30:00Z");
    parse(text).ok_or_else(|| Error::InvalidOption(fault()))
}

/// Reads a `timestamptz` as PostgreSQL prints it, which adds a space for the `T` and offsets such as `+00`, or as
/// database tools do, with ` +0530` or ` UTC`.
pub(crate) fn parse_column(text: &str) -> Option<Timestamp> {
    parse_date_and_time(text, true)
}

/// Milliseconds since 1970, which is how an audit keeps a time.
pub(crate) type Millis = i64;

/// The end of an approval, release or grant. With no offset it is in UTC, as it is for Parmana's Python SDK.
pub(crate) fn parse_expiry(text: &str) -> Option<Timestamp> {
    parse(text).or_else(|| parse(&format!("{text}Z")))
}

pub(crate) fn parse_millis(text: &str) -> Option<Millis> {
    parse(text).map(|time| time.as_millisecond())
}

#[cfg(any(feature = "audit", feature = "timestamps"))]
pub(crate) fn millis_rounded_up(time: Timestamp) -> Millis {
    time.as_millisecond() + Millis::from(time.subsec_nanosecond() % 1_000_000 > 0)
}

pub(crate) fn spell_millis(time: Millis) -> Option<String> {
    Timestamp::from_millisecond(time).ok().map(spell)
}

/// The signer's spelling: UTC with three fraction digits. Finer digits are kept, since it cannot have written them.
pub(crate) fn spell(time: Timestamp) -> String {
    if time.subsec_nanosecond() % 1_000_000 == 0 { format!("{time:.3}") } else { time.to_string() }
}

/// `jiff` takes many more spellings, so the shape is checked first.
fn parse_date_and_time(text: &str, from_column: bool) -> Option<Timestamp> {
    const TO_NANOSECONDS: &str = "0000-00-00T00:00:00.000000000";
    const TO_MINUTES: usize = "0000-00-00T00:00".len();
    let zone = text.get(TO_MINUTES..)?.trim_start_matches(|next| matches!(next, '0'..='9' | ':' | '.'));
    let written = &text[..text.len() - zone.len()];
    let (local, finer) = written.split_at(written.len().min(TO_NANOSECONDS.len()));
    let (date, time) = (local.get(..10)?, local.get(10..)?);
    let is_in_shape = starts_like("0000-00-00", date)
        && (starts_like("T00:00:00.000000000", time) || from_column && starts_like(" 00:00:00.000000000", time))
        && finer.bytes().all(|digit| digit.is_ascii_digit());
    // It would read a leap second as the one before.
    if !is_in_shape || time.get(7..9) == Some("60") {
        return None;
    }
    let local: DateTime = local.parse().ok()?;
    // Digits that do not fit must still keep the time from being a whole millisecond.
    let nanosecond = local.subsec_nanosecond() | i32::from(finer.bytes().any(|digit| digit != b'0'));
    let local = local.with().subsec_nanosecond(nanosecond).build().ok()?;
    // 9999-12-31, a usual way to write "never", is just past the last instant that a Timestamp holds.
    Some(parse_offset(zone, from_column)?.to_timestamp(local).unwrap_or(Timestamp::MAX))
}

fn parse_offset(zone: &str, from_column: bool) -> Option<Offset> {
    let zone = zone.strip_prefix(' ').filter(|_| from_column).unwrap_or(zone);
    if zone == "Z" || from_column && matches!(zone, "UTC" | "GMT") {
        return Some(Offset::UTC);
    }
    let digits = zone.strip_prefix(['+', '-'])?;
    let shapes: &[&str] = if from_column { &["00:00", "0000", "00"] } else { &["00:00"] };
    shapes.iter().find(|shape| shape.len() == digits.len() && starts_like(shape, digits))?;
    let (hours, minutes) = digits.split_at(2);
    let (hours, minutes): (i32, i32) = (hours.parse().ok()?, minutes.trim_start_matches(':').parse().unwrap_or(0));
    let sign = if zone.starts_with('-') { -1 } else { 1 };
    Offset::from_seconds(sign * (hours * 3600 + minutes * 60)).ok().filter(|_| hours < 24 && minutes < 60)
}

/// Whether the text is the start of a shape, in which `0` stands for any digit.
fn starts_like(shape: &str, text: &str) -> bool {
    let fits = |(wanted, given): (u8, u8)| if wanted == b'0' { given.is_ascii_digit() } else { given == wanted };
    text.len() <= shape.len() && shape.bytes().zip(text.bytes()).all(fits)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn trust_file_forms() {
        for (text, utc) in [
            ("2026-02-28", "2026-02-28T00:00:00.000Z"),
            ("2026-02-28T23:59Z", "2026-02-28T23:59:00.000Z"),
            ("2026-03-01T05:29:59.5+05:30", "2026-02-28T23:59:59.500Z"),
            ("2026-02-28T20:00:00.0000000000-04:00", "2026-03-01T00:00:00.000Z"),
        ] {
            assert_eq!(parse(text).map(spell).as_deref(), Some(utc), "{text}");
        }
        for time in [
            "T24:00Z",
            "T10:00",
            "T10:00:60Z",
            "T10:00.5Z",
            "T10:00:00.Z",
            "T10:00+0530",
            "T10:00+05",
            "t10:00Z",
            "T10:00:Z",
            "T10:00:5Z",
            "T1000+00:00",
            "T10:00:00,5Z",
            "T10:00+05:60",
        ] {
            assert_eq!(parse(&format!("2026-02-28{time}")), None, "{time}");
        }
        for text in ["2026-02-30", "2026-02-28 10:00Z", "2026-02-28T10:00Z\n", "2026-02-28T10:00+24:00", "é026-02-2"] {
            assert_eq!(parse(text), None, "{text}");
        }
    }

    #[test]
    fn the_end_of_the_calendar_is_later_than_any_signed_time() {
        assert!(parse("9999-12-31T23:59:59Z") > parse("9999-12-29"));
    }

    #[test]
    fn column_forms() {
        let spelled = |text| parse_column(text).map(spell);
        assert_eq!(spelled("2026-10-02 01:56:14.8+00").as_deref(), Some("2026-10-02T01:56:14.800Z"));
        assert_eq!(spelled("2026-10-01T22:26:14-03:30").as_deref(), Some("2026-10-02T01:56:14.000Z"));
        assert_eq!(spelled("2026-10-02 01:56:14.800001+00").as_deref(), Some("2026-10-02T01:56:14.800001Z"));
        assert_ne!(spelled("2026-10-02 01:56:14.8000000007+00"), spelled("2026-10-02 01:56:14.8+00"));
        for text in ["2026-10-02 07:26:14.800 +0530", "2026-10-02 07:26:14.8 +05:30", "2026-10-02 01:56:14.8 UTC"] {
            assert_eq!(spelled(text).as_deref(), Some("2026-10-02T01:56:14.800Z"), "{text}");
        }
        for text in ["2026-10-02 01:56:14.8", "2026-10-02 01:56:14.8 IST", "2026-10-02 01:56:14.8 UTC+5"] {
            assert_eq!(spelled(text), None, "{text}");
        }
    }
}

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

#[cfg(feature = "audit")]
pub(crate) fn spell_millis(time: Millis) -> Option<String> {
    Timestamp::from_millisecond(time).ok().map(spell)
}

/// The signer's spelling: UTC with three fraction digits. Finer digits are kept, since it cannot have written them.
pub(crate) fn spell(time: Timestamp) -> String {
    if time.subsec_nanosecond() % 1_000_000 == 0 { format!("{time:.3}") } else { time.to_string() }
}

fn parse_date_and_time(text: &str, from_column: bool) -> Option<Timestamp> {
    let mut rest = Scanner(text);
    let (year, month, day) = (rest.digits(4)?, rest.field("-")?, rest.field("-")?);
    let hour = rest.field("T").or_else(|| rest.field(" ").filter(|_| from_column))?;
    let minute = rest.field(":")?;
    let second = rest.field(":");
    let nanosecond = if second.is_some() && rest.eat(".") { rest.fraction()? } else { 0 };
    if from_column {
        rest.eat(" ");
    }
    let is_utc = rest.eat("Z") || from_column && (rest.eat("UTC") || rest.eat("GMT"));
    let offset = if is_utc { 0 } else { rest.offset(from_column)? };
    let local = DateTime::new(year as i16, month, day, hour, minute, second.unwrap_or(0), nanosecond).ok()?;
    // 9999-12-31, a usual way to write "never", is just past the last instant that a Timestamp holds.
    rest.0.is_empty().then_some(Offset::from_seconds(offset).ok()?.to_timestamp(local).unwrap_or(Timestamp::MAX))
}

struct Scanner<'a>(&'a str);

impl Scanner<'_> {
    fn eat(&mut self, prefix: &str) -> bool {
        let Some(rest) = self.0.strip_prefix(prefix) else { return false };
        self.0 = rest;
        true
    }

    fn digits(&mut self, count: usize) -> Option<i32> {
        let digits = self.0.get(..count).filter(|digits| digits.bytes().all(|byte| byte.is_ascii_digit()))?;
        self.0 = &self.0[count..];
        digits.parse().ok()
    }

    /// A separator and two digits. Nothing is consumed unless both are there.
    fn field(&mut self, separator: &str) -> Option<i8> {
        let mut ahead = Scanner(self.0.strip_prefix(separator)?);
        let field = ahead.digits(2)?;
        self.0 = ahead.0;
        Some(field as i8)
    }

    fn fraction(&mut self) -> Option<i32> {
        let count = self.0.bytes().take_while(u8::is_ascii_digit).count();
        let kept = count.min(9);
        let nanoseconds = self.digits(kept)? * 10_i32.pow(9 - kept as u32);
        let (finer, rest) = self.0.split_at(count - kept);
        self.0 = rest;
        // Digits that do not fit must still keep the time from being a whole millisecond.
        Some(nanoseconds | i32::from(finer.bytes().any(|digit| digit != b'0')))
    }

    fn offset(&mut self, from_column: bool) -> Option<i32> {
        let sign = if self.0.starts_with('-') { -1 } else { 1 };
        let hours = self.field("+").or_else(|| self.field("-"))?;
        let minutes = self.field(":").or_else(|| from_column.then(|| self.field("").unwrap_or(0)))?;
        (hours < 24 && minutes < 60).then(|| sign * (i32::from(hours) * 3600 + i32::from(minutes) * 60))
    }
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
        for time in
            ["T24:00Z", "T10:00", "T10:00:60Z", "T10:00.5Z", "T10:00:00.Z", "T10:00+0530", "T10:00+05", "t10:00Z"]
        {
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

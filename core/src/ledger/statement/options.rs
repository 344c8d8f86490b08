//! What a statement does not say about itself.

use bigdecimal::{BigDecimal, Zero};
use encoding_rs::Encoding;
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Span, SpanRelativeTo};
use serde::Deserialize;

use crate::error::Error;
use crate::json::string::quoted;
use crate::ledger::decimal;
use crate::ledger::statement::dates::{DateOrder, parse_offset};
use crate::ledger::statement::only::Only;

/// How to read a statement, in the words of the command's flags. The default assumes nothing but UTC.
#[derive(Debug, Clone, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
#[non_exhaustive]
pub struct StatementOptions {
    /// Compare only the lines that meet each `COLUMN OP VALUE`, such as `type=refund`.
    pub only: Vec<String>,
    /// Multiply each `COLUMN=FACTOR` before it is compared, such as `amount=0.01`.
    pub scale: Vec<String>,
    /// That of times with no offset, such as `+05:30` or `Asia/Kolkata`.
    pub timezone: Option<String>,
    /// How long after the signed time a line may be dated, such as `2d`.
    pub lag: Option<String>,
    /// `dmy` or `mdy`, for a date such as `02/11/2026`.
    pub date_order: Option<String>,
    /// That of CSV which is not UTF-8 and has no byte-order mark, such as `windows-1252`.
    pub encoding: Option<String>,
}

/// The options, once they are known to make sense.
#[derive(Debug, Clone)]
pub(crate) struct Settings {
    pub(crate) given: StatementOptions,
    pub(super) only: Vec<Only>,
    pub(crate) scales: Vec<(String, BigDecimal)>,
    pub(crate) zone: TimeZone,
    pub(crate) lag: SignedDuration,
    pub(super) date_order: Option<DateOrder>,
    pub(super) encoding: Option<&'static Encoding>,
}

impl Settings {
    pub(super) fn parse(given: &StatementOptions) -> Result<Self, Error> {
        let encoding = |label: &str| Encoding::for_label_no_replacement(label.as_bytes());
        Ok(Self {
            only: each(&given.only, Only::parse, "COLUMN OP VALUE, such as type=refund, amount<0 or date>=2026-11-01")?,
            scales: each(&given.scale, scale, "COLUMN=FACTOR, such as amount=0.01")?,
            zone: each(&given.timezone, zone, ZONE)?.pop().unwrap_or(TimeZone::UTC),
            lag: each(&given.lag, lag, "a length of time, such as 2d or 90m")?.pop().unwrap_or_default(),
            date_order: each(&given.date_order, DateOrder::parse, "an order of dates: dmy or mdy")?.pop(),
            encoding: each(&given.encoding, encoding, "an encoding's label, such as windows-1252")?.pop(),
            given: given.clone(),
        })
    }
}

fn each<'a, T>(
    texts: impl IntoIterator<Item = &'a String>,
    parse: impl Fn(&str) -> Option<T>,
    wanted: &str,
) -> Result<Vec<T>, Error> {
    let refuse = |text| Error::InvalidOption(format!("{} is not {wanted}", quoted(text)));
    texts.into_iter().map(|text| parse(text.trim()).ok_or_else(|| refuse(text))).collect()
}

fn scale(text: &str) -> Option<(String, BigDecimal)> {
    let (column, factor) = text.rsplit_once('=')?;
    Some((column.trim().to_owned(), decimal::parse(factor.trim()).filter(|factor| !factor.is_zero())?))
}

fn lag(text: &str) -> Option<SignedDuration> {
    let lag = text.parse::<Span>().ok()?.to_duration(SpanRelativeTo::days_are_24_hours()).ok()?;
    (!lag.is_negative()).then_some(lag)
}

const ZONE: &str = if cfg!(feature = "statements") {
    "a time zone, such as +05:30 or Asia/Kolkata"
} else {
    "an offset, such as +05:30. A zone's name needs the crate's feature `statements`"
};

/// The zones are built in, so that every machine gives the same result. Without them, the database is empty.
fn zone(text: &str) -> Option<TimeZone> {
    parse_offset(text).map(TimeZone::fixed).or_else(|| jiff::tz::TimeZoneDatabase::bundled().get(text).ok())
}

//! Dates and times as people write them. Where `02/11/2026` could be either of two days, nothing is guessed.

use std::fmt;

use jiff::civil::{Date, Time};
use jiff::tz::{Offset, TimeZone};
use jiff::{SignedDuration, Timestamp};

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
const WEEKDAYS: [&str; 7] = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum DateOrder {
    DayFirst,
    MonthFirst,
}

impl DateOrder {
    pub(super) fn parse(text: &str) -> Option<Self> {
        match text.to_ascii_lowercase().as_str() {
            "dmy" => Some(Self::DayFirst),
            "mdy" => Some(Self::MonthFirst),
            _ => None,
        }
    }
}

impl fmt::Display for DateOrder {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(if *self == Self::DayFirst { "the day first" } else { "the month first" })
    }
}

/// A date or time, before the order of its day and month is known.
pub(super) struct WrittenMoment {
    day_first: Option<Date>,
    month_first: Option<Date>,
    clock: Option<Clock>,
}

/// A day, or a time to its last digit.
pub(crate) struct Moment {
    pub(crate) date: Date,
    clock: Option<Clock>,
}

struct Clock {
    time: Time,
    /// What its last digit stands for.
    length: SignedDuration,
    /// Such as `+05:30` or `IST`, or else empty.
    zone: String,
}

impl WrittenMoment {
    pub(super) fn of(text: &str) -> Option<Self> {
        let before_clock =
            text.split_once(':').map(|(start, _)| start.trim_end_matches(|it: char| it.is_ascii_digit()));
        let (date, clock) = match before_clock {
            Some(date) => (date.trim_end_matches('T'), Some(Clock::parse(&text[date.len()..])?)),
            None => (text, None),
        };
        let is_field = |word: &&str| !word.is_empty() && *word != "at" && position_of(word, &WEEKDAYS).is_none();
        let fields: Vec<&str> =
            date.split([' ', '\u{a0}', '-', '/', '.', ',']).filter(is_field).map(without_ordinal).take(4).collect();
        let certain = |date: Option<Date>| (date, date);
        let (day_first, month_first) = match fields[..] {
            [all] if all.len() == 8 && all.is_ascii() => certain(date_of(&all[..4], &all[4..6], &all[6..])),
            [all] if all.is_ascii() && all.get(2..5).is_some_and(|month| position_of(month, &MONTHS).is_some()) => {
                certain(date_of(&all[5..], &all[2..5], &all[..2]))
            }
            [year, month, day] if year.len() == 4 && digits(year).is_some() => certain(date_of(year, month, day)),
            [month, day, year] if digits(month).is_none() => certain(date_of(year, month, day)),
            [day, month, year] if digits(month).is_none() || date.contains('.') => certain(date_of(year, month, day)),
            [first, second, year] => (date_of(year, second, first), date_of(year, first, second)),
            _ => return None,
        };
        day_first.or(month_first).map(|_| Self { day_first, month_first, clock })
    }

    /// The order that it must have, if only one gives a date.
    pub(super) fn shown_order(&self) -> Option<DateOrder> {
        match (self.day_first, self.month_first) {
            (Some(_), None) => Some(DateOrder::DayFirst),
            (None, Some(_)) => Some(DateOrder::MonthFirst),
            _ => None,
        }
    }

    pub(super) fn in_order(self, order: Option<DateOrder>) -> Option<Moment> {
        let date = match order {
            Some(DateOrder::DayFirst) => self.day_first,
            Some(DateOrder::MonthFirst) => self.month_first,
            None => self.day_first.filter(|_| self.day_first == self.month_first),
        };
        Some(Moment { date: date?, clock: self.clock })
    }
}

impl Moment {
    /// Whether it holds `signed`, or an instant at most `lag` later. `None` if it names another zone than `zone`.
    pub(crate) fn holds(&self, signed: Timestamp, zone: &TimeZone, lag: SignedDuration) -> Option<bool> {
        let is_within =
            |start: Timestamp, length| signed.duration_until(start) <= lag && start.duration_until(signed) < length;
        let Some(clock) = &self.clock else {
            let start_of = |date: Date| zone.to_timestamp(date.into()).ok();
            let (start, end) = (start_of(self.date)?, start_of(self.date.tomorrow().ok()?)?);
            return Some(is_within(start, start.duration_until(end)));
        };
        let local = self.date.to_datetime(clock.time);
        if let Some(offset) = parse_offset(&clock.zone) {
            return Some(is_within(offset.to_timestamp(local).ok()?, clock.length));
        }
        // When clocks go back, one time of day comes twice.
        let both = zone.to_ambiguous_timestamp(local);
        let mut starts = vec![both.earlier().ok()?, both.later().ok()?];
        starts.retain(|&start| clock.zone.is_empty() || zone.to_offset_info(start).abbreviation() == clock.zone);
        (!starts.is_empty()).then(|| starts.into_iter().any(|start| is_within(start, clock.length)))
    }
}

impl Clock {
    fn parse(text: &str) -> Option<Self> {
        let (time, rest) =
            text.split_at(text.find(|it: char| !it.is_ascii_digit() && !":.".contains(it)).unwrap_or(text.len()));
        let (time, fraction) = time.split_once('.').unwrap_or((time, ""));
        // A signed time has milliseconds, and a fraction of zeros is only a way to write a whole second.
        let fraction = Some(&fraction[..fraction.len().min(3)]).filter(|it| !it.trim_matches('0').is_empty());
        let (hour, minute, second) = match time.split(':').map(digits).collect::<Option<Vec<_>>>()?[..] {
            [hour, minute] if fraction.is_none() => (hour, minute, None),
            [hour, minute, second] => (hour, minute, Some(second)),
            _ => return None,
        };
        let unit = if second.is_some() { 1000 / 10_i32.pow(fraction.map_or(0, str::len) as u32) } else { 60_000 };
        let millis = i32::from(fraction.map_or(Some(0), digits)?) * unit;

        let rest = rest.trim().to_ascii_uppercase();
        let half_day = [("AM", 0), ("PM", 12)].into_iter().find_map(|(name, hours)| {
            Some((rest.strip_prefix(name).filter(|zone| !zone.starts_with(char::is_alphabetic))?, hours))
        });
        let (zone, hour) = match half_day {
            Some((zone, hours)) if hour <= 12 => (zone, hour % 12 + hours),
            Some(_) => return None,
            None => (rest.as_str(), hour),
        };
        let [hour, minute, second] = [hour, minute, second.unwrap_or(0)].map(|it| i8::try_from(it).unwrap_or(i8::MAX));
        let time = Time::new(hour, minute, second, millis * 1_000_000).ok()?;
        Some(Self { time, length: SignedDuration::from_millis(unit.into()), zone: zone.trim().to_owned() })
    }
}

/// Such as `Z`, `UTC`, `+05:30`, `-0800` or `GMT+1`.
pub(super) fn parse_offset(text: &str) -> Option<Offset> {
    let rest = ["UTC", "GMT", "Z"].iter().find_map(|name| text.strip_prefix(name));
    if rest == Some("") {
        return Some(Offset::UTC);
    }
    let signed = rest.unwrap_or(text);
    let number = signed.strip_prefix(['+', '-'])?;
    let (hours, minutes) =
        number.split_once(':').or(number.split_at_checked(2).filter(|_| number.len() == 4)).unwrap_or((number, "0"));
    let minutes = i32::from(digits(hours)?) * 60 + i32::from(digits(minutes).filter(|&minutes| minutes < 60)?);
    Offset::from_seconds(minutes * if signed.starts_with('-') { -60 } else { 60 }).ok()
}

/// `2nd` becomes `2`.
fn without_ordinal(word: &str) -> &str {
    let number = ["st", "nd", "rd", "th"].iter().find_map(|ending| word.strip_suffix(ending));
    number.filter(|number| digits(number).is_some()).unwrap_or(word)
}

fn date_of(year: &str, month: &str, day: &str) -> Option<Date> {
    let century = match year.len() {
        2 => 2000,
        4 => 0,
        _ => return None,
    };
    let month = digits(month).or_else(|| position_of(month, &MONTHS)?.try_into().ok())?;
    Date::new(digits(year)? + century, month.try_into().ok()?, digits(day)?.try_into().ok()?).ok()
}

/// From 1, of a name that is written out or cut to three letters or more.
fn position_of(word: &str, names: &[&str]) -> Option<usize> {
    let is_named = |name: &&str| name.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
    names.iter().position(is_named).filter(|_| word.len() >= 3).map(|position| position + 1)
}

fn digits(text: &str) -> Option<i16> {
    text.parse().ok().filter(|_| text.bytes().all(|byte| byte.is_ascii_digit()))
}

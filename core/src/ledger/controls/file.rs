//! The file of controls. Each mistake in it is refused with its line, since a control that is misread tests nothing.

use std::collections::HashSet;
use std::fmt::Display;
use std::ops::Range;

use bigdecimal::{BigDecimal, Signed};
use jiff::{Span, SpanRelativeTo};
use serde::Deserialize;
use toml::Spanned;

use crate::error::Error;
use crate::json::string::quoted;
use crate::json::text::decode_text;
use crate::ledger::condition::Condition;
use crate::ledger::controls::control::{Control, Limit, Quorum, Test};
use crate::ledger::decimal;
use crate::ledger::field::require_possible_field;
use crate::time::Millis;

/// The controls of one file, in its order.
///
/// ```
/// let file = "[[control]]\nid = 'P1'\ntitle = 'Each policy was approved'\ntest = 'governed'";
/// assert_eq!(counterfoil::Controls::parse(file)?.list()[0].id(), "P1");
/// # Ok::<(), counterfoil::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Controls(Vec<Control>);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(default)]
    control: Vec<Written>,
}

/// One `[[control]]`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Written {
    id: Spanned<String>,
    title: Spanned<String>,
    #[serde(default, rename = "where")]
    conditions: Vec<Spanned<String>>,
    test: Spanned<TestName>,
    approvers: Option<Spanned<Vec<String>>>,
    at_least: Option<Spanned<usize>>,
    require: Option<Spanned<Vec<Spanned<String>>>>,
    by: Option<Spanned<Vec<Spanned<String>>>>,
    sum: Option<Spanned<String>>,
    within: Option<Spanned<String>>,
    at_most: Option<Spanned<f64>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum TestName {
    Approved,
    Require,
    Limit,
    Governed,
    Reperformed,
}

struct Mistake {
    /// Its offset in the file.
    at: usize,
    message: String,
}

fn mistake<T>(setting: &Spanned<T>, message: impl Display) -> Mistake {
    Mistake { at: setting.span().start, message: message.to_string() }
}

impl Controls {
    /// The size past which a file of controls is refused: 1 MiB.
    pub const MAX_BYTES: usize = 1 << 20;

    /// Reads TOML, in UTF-8 or in UTF-16 with a byte-order mark.
    pub fn parse(file: impl AsRef<[u8]>) -> Result<Self, Error> {
        let unusable = |cause: String| Error::InvalidOption(format!("the controls cannot be used: {cause}"));
        let text = decode_text(file.as_ref(), Self::MAX_BYTES)
            .map_err(|_| unusable("they must be text of at most 1 MiB. Save the file as UTF-8".to_owned()))?;
        let controls = read(&text).map_err(|Mistake { at, message }| {
            let line = text.bytes().take(at).filter(|&byte| byte == b'\n').count() + 1;
            unusable(format!("line {line}: {message}"))
        })?;
        if controls.is_empty() { Err(unusable("the file has no [[control]]".to_owned())) } else { Ok(Self(controls)) }
    }

    /// Each control.
    pub fn list(&self) -> &[Control] {
        &self.0
    }
}

fn read(text: &str) -> Result<Vec<Control>, Mistake> {
    let file: File = toml::from_str(text)
        .map_err(|fault| Mistake { at: fault.span().unwrap_or_default().start, message: fault.message().to_owned() })?;
    let mut ids = HashSet::new();
    if let Some(repeated) = file.control.iter().find(|control| !ids.insert(control.id.get_ref().trim())) {
        return Err(mistake(&repeated.id, format!("an earlier control has the id {}", quoted(repeated.id.get_ref()))));
    }
    file.control.iter().map(|control| control.read(text)).collect()
}

impl Written {
    fn read(&self, text: &str) -> Result<Control, Mistake> {
        self.refuse_settings_of_other_tests()?;
        let test = match self.test.get_ref() {
            TestName::Approved => Test::Approved(self.quorum()?),
            TestName::Require => match self.require.as_ref().filter(|list| !list.get_ref().is_empty()) {
                Some(list) => Test::Require(conditions(list.get_ref())?),
                None => return Err(mistake(&self.test, "this test needs `require`, a list of conditions")),
            },
            TestName::Limit => Test::Limit(self.limit(text)?),
            TestName::Governed => Test::Governed,
            TestName::Reperformed => Test::Reperformed,
        };
        Ok(Control {
            id: filled(&self.id)?,
            title: filled(&self.title)?,
            conditions: conditions(&self.conditions)?,
            test,
        })
    }

    fn refuse_settings_of_other_tests(&self) -> Result<(), Mistake> {
        fn place<T>(setting: &Option<Spanned<T>>) -> Option<Range<usize>> {
            setting.as_ref().map(Spanned::span)
        }
        let settings = [
            ("approvers", TestName::Approved, place(&self.approvers)),
            ("at-least", TestName::Approved, place(&self.at_least)),
            ("require", TestName::Require, place(&self.require)),
            ("by", TestName::Limit, place(&self.by)),
            ("sum", TestName::Limit, place(&self.sum)),
            ("within", TestName::Limit, place(&self.within)),
            ("at-most", TestName::Limit, place(&self.at_most)),
        ];
        for (name, test, place) in settings {
            if let Some(place) = place.filter(|_| test != *self.test.get_ref()) {
                let message = format!("`{name}` belongs to another test, and this one would ignore it");
                return Err(Mistake { at: place.start, message });
            }
        }
        Ok(())
    }

    fn quorum(&self) -> Result<Quorum, Mistake> {
        if let Some(none) = self.at_least.as_ref().filter(|count| *count.get_ref() == 0) {
            return Err(mistake(none, "`at-least` must be 1 or more"));
        }
        let at_least = self.at_least.as_ref().map_or(1, |count| *count.get_ref());
        if let Some(too_few) = self.approvers.as_ref().filter(|names| names.get_ref().len() < at_least) {
            return Err(mistake(too_few, format!("`approvers` must name at least {at_least}, or be left out")));
        }
        Ok(Quorum { approvers: self.approvers.clone().map(Spanned::into_inner), at_least })
    }

    fn limit(&self, text: &str) -> Result<Limit, Mistake> {
        let at_most = self.at_most.as_ref().ok_or_else(|| mistake(&self.test, "this test needs `at-most`"))?;
        Ok(Limit {
            by: self.by.iter().flat_map(Spanned::get_ref).map(field).collect::<Result<_, _>>()?,
            sum: self.sum.as_ref().map(field).transpose()?,
            within: self.within.as_ref().map(length_of_time).transpose()?,
            at_most: exact_number(at_most, text)?,
        })
    }
}

fn filled(text: &Spanned<String>) -> Result<String, Mistake> {
    let trimmed = text.get_ref().trim();
    if trimmed.is_empty() { Err(mistake(text, "this may not be empty")) } else { Ok(trimmed.to_owned()) }
}

fn field(written: &Spanned<String>) -> Result<String, Mistake> {
    let path = written.get_ref().trim();
    require_possible_field(path).map_err(|error| mistake(written, error))?;
    Ok(path.to_owned())
}

fn conditions(list: &[Spanned<String>]) -> Result<Vec<Condition>, Mistake> {
    let read = |text: &str| {
        let condition = Condition::parse(text)?;
        condition.fields().try_for_each(require_possible_field)?;
        Ok(condition)
    };
    list.iter().map(|written| read(written.get_ref()).map_err(|error: Error| mistake(written, error))).collect()
}

fn length_of_time(written: &Spanned<String>) -> Result<(Millis, String), Mistake> {
    let text = written.get_ref().trim();
    let length = text.parse::<Span>().and_then(|span| span.to_duration(SpanRelativeTo::days_are_24_hours()));
    match length.ok().and_then(|length| Millis::try_from(length.as_millis()).ok()) {
        Some(length @ 1..) => Ok((length, text.to_owned())),
        _ => {
            Err(mistake(written, "`within` is a length of time in weeks or less, such as \"90m\", \"24h\" or \"30d\""))
        }
    }
}

/// From its digits in the file, since a double would not hold 0.3.
fn exact_number(written: &Spanned<f64>, text: &str) -> Result<BigDecimal, Mistake> {
    let number = text.get(written.span()).and_then(|digits| decimal::parse(&digits.replace('_', "")));
    number.filter(|it| !it.is_negative()).ok_or_else(|| mistake(written, "`at-most` is a decimal number, from 0"))
}

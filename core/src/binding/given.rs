//! The options that a caller gave, laid over the defaults or over a verifier's own.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::audit::options::AuditOptions;
use crate::binding::settings::{AUDIT, Call, EXPORT, LIMITS, Setting, TERMS, VERDICT, VERIFY};
use crate::binding::value::Value;
use crate::error::Error;
use crate::export::options::ExportOptions;
use crate::limits::Limits;
use crate::trust::options::Options;
use crate::verifier::Verifier;

/// Options by name. One that is absent changes nothing.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Given(Vec<(String, Value)>);

impl Given {
    /// Adds an option. An error unless the call takes one of that name.
    pub fn push(&mut self, call: Call, name: &str, value: Value) -> Result<(), Error> {
        if !call.options().any(|option| option.name == name) {
            return Err(Error::InvalidOption(format!("this call has no option {name:?}")));
        }
        self.0.push((name.to_owned(), value));
        Ok(())
    }

    /// The options that have a value, from a language whose options are the members of a record.
    pub fn from_members<'n>(
        call: Call,
        members: impl IntoIterator<Item = (&'n str, Option<Value>)>,
    ) -> Result<Self, Error> {
        let mut given = Self::default();
        for (name, value) in members {
            if let Some(value) = value {
                given.push(call, name, value)?;
            }
        }
        Ok(given)
    }

    /// The bytes in the options that are files.
    pub fn size(&self) -> usize {
        let size = |(_, value): &(String, Value)| match value {
            Value::Bytes(file) => file.len(),
            Value::Files(files) => files.iter().map(Vec::len).sum(),
            _ => 0,
        };
        self.0.iter().map(size).sum()
    }

    /// `limits`, with any that are given in their place.
    pub fn limits(&self, limits: Limits) -> Result<Limits, Error> {
        self.lay_over(limits, LIMITS)
    }

    /// The options of a verification.
    pub fn options(&self) -> Result<Options, Error> {
        self.options_over(Options::default(), TERMS)
    }

    /// The verifier to use for one call.
    pub fn verifier<'v>(&self, usual: &'v Verifier) -> Result<Cow<'v, Verifier>, Error> {
        self.verifier_over(usual, TERMS)
    }

    /// The verifier to use for one audit. The call's policies are left to [`Given::into_audit_options`].
    pub fn auditor<'v>(&self, usual: &'v Verifier) -> Result<Cow<'v, Verifier>, Error> {
        self.verifier_over(usual, &[])
    }

    /// The options of an audit by a verifier that has these limits. A state is moved into them, since it may be huge.
    pub fn into_audit_options(self, limits: Limits) -> Result<AuditOptions, Error> {
        let mut options = AuditOptions { limits: Some(self.limits(limits)?), ..AuditOptions::default() };
        for (name, value) in self.0 {
            if let Some(setting) = named(AUDIT, &name) {
                (setting.set)(&mut options, value)?;
            }
        }
        Ok(options)
    }

    /// The options of an export's verification.
    pub fn export_options(&self) -> Result<ExportOptions, Error> {
        self.lay_over(ExportOptions { limits: self.limits(Limits::default())?, ..ExportOptions::default() }, EXPORT)
    }

    fn verifier_over<'v>(&self, usual: &'v Verifier, terms: &[Setting<Options>]) -> Result<Cow<'v, Verifier>, Error> {
        if self.0.is_empty() {
            return Ok(Cow::Borrowed(usual));
        }
        let options = self.options_over(usual.rules.options.clone(), terms)?;
        Ok(Cow::Owned(Verifier { rules: usual.rules.with_options(options)? }))
    }

    fn options_over(&self, usual: Options, terms: &[Setting<Options>]) -> Result<Options, Error> {
        let options = self.lay_over(Options { limits: self.limits(usual.limits)?, ..usual }, VERIFY)?;
        self.lay_over(self.lay_over(options, terms)?, VERDICT)
    }

    fn lay_over<T>(&self, mut target: T, settings: &[Setting<T>]) -> Result<T, Error> {
        for (name, value) in &self.0 {
            if let Some(setting) = named(settings, name) {
                (setting.set)(&mut target, value.clone())?;
            }
        }
        Ok(target)
    }
}

fn named<'s, T>(settings: &'s [Setting<T>], name: &str) -> Option<&'s Setting<T>> {
    settings.iter().find(|setting| setting.described.name == name)
}

//! Findings, and the verdict that follows from them.

use serde::{Deserialize, Serialize};

use crate::code::Code;
use crate::error::Error;
use crate::names::named_enum;

named_enum! {
    /// What a check concluded. Later variants outrank earlier ones.
    pub enum Verdict {
        /// Every check passed.
        Valid = "valid",
        /// There is no telling.
        Unverifiable = "unverifiable",
        /// Altered, or against the caller's rules.
        Invalid = "invalid",
    }
}

named_enum! {
    /// How much a finding matters. Only an error changes the verdict.
    pub enum Severity {
        /// The evidence is not valid.
        Error = "error",
        /// Worth a look.
        Warning = "warning",
        /// A limit of what the result shows.
        Note = "note",
    }
}

/// One thing that a check found.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Finding {
    /// The cause.
    pub code: Code,
    /// Whether it decides the verdict.
    pub severity: Severity,
    /// A JSON Pointer into the item; empty for the whole item.
    pub path: String,
    /// What failed, the likely cause and what to do.
    pub message: String,
}

impl Finding {
    pub(crate) fn new(severity: Severity, code: Code, path: impl Into<String>, message: impl Into<String>) -> Self {
        Self { code, severity, path: path.into(), message: message.into() }
    }

    pub(crate) fn error(code: Code, path: impl Into<String>, message: impl Into<String>) -> Self {
        Self::new(Severity::Error, code, path, message)
    }

    pub(crate) fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// The same fault, for a function that gives no report.
    pub(crate) fn into_error(self) -> Error {
        let message =
            if self.path.is_empty() { self.message } else { format!("{} (at {:?})", self.message, self.path) };
        Error::InvalidJson { cause: self.code, message }
    }
}

impl Code {
    /// The verdict that a finding of severity `error` with this code leads to.
    pub const fn verdict(self) -> Verdict {
        match self {
            Self::UnknownKey
            | Self::Unsigned
            | Self::UnsupportedAlgorithm
            | Self::UnsupportedVersion
            | Self::UnknownFormat
            | Self::MalformedJson
            | Self::MalformedRecord
            | Self::LimitExceeded
            | Self::NothingVerified
            | Self::ScopeRequired
            | Self::FileNotRead => Verdict::Unverifiable,
            _ => Verdict::Invalid,
        }
    }
}

impl Verdict {
    pub(crate) fn of<'a>(findings: impl IntoIterator<Item = &'a Finding>) -> Self {
        let errors = findings.into_iter().filter(|finding| finding.is_error());
        errors.map(|finding| finding.code.verdict()).max().unwrap_or(Self::Valid)
    }

    /// The body of every `require_valid`.
    /// What a report's `require_valid` gives, from its verdict and findings.
    pub fn require_valid<'a>(self, findings: impl IntoIterator<Item = &'a Finding>) -> Result<(), Error> {
        if self == Self::Valid {
            return Ok(());
        }
        let errors = findings.into_iter().filter(|finding| finding.is_error()).take(3);
        let causes: Vec<String> = errors.map(|finding| format!("{}: {}", finding.code, finding.message)).collect();
        Err(Error::NotValid(format!("the evidence is {self}. {}", causes.join(" "))))
    }
}

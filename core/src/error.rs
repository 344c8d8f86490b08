//! A caller's mistakes. Bad evidence is never one of these: it gets a report.

use crate::code::Code;

/// A mistake of the caller's, such as an unusable key.
///
/// ```
/// let error = counterfoil::Keys::parse("not a key").unwrap_err();
/// assert_eq!(error.code(), "invalid_key");
/// ```
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A key or trust file cannot be used.
    #[error("{0}")]
    InvalidKey(String),
    /// An option or argument has a value that cannot be used.
    #[error("{0}")]
    InvalidOption(String),
    /// A function that gives no report was handed JSON that it cannot read.
    #[error("{message}")]
    InvalidJson {
        /// The finding that a report would have held.
        cause: Code,
        /// What is wrong, and where.
        message: String,
    },
    /// An intent's state does not allow the step.
    #[error("{0}")]
    InvalidTransition(String),
    /// Reading an input failed.
    #[error("{0}")]
    Unreadable(String),
    /// `require_valid` met another verdict.
    #[error("{0}")]
    NotValid(String),
}

impl Error {
    /// A stable name for the kind of mistake, the same in every language.
    pub fn code(&self) -> &'static str {
        match self {
            Self::InvalidKey(_) => "invalid_key",
            Self::InvalidOption(_) => "invalid_option",
            Self::InvalidJson { .. } => "invalid_json",
            Self::InvalidTransition(_) => "invalid_transition",
            Self::Unreadable(_) => "unreadable",
            Self::NotValid(_) => "not_valid",
        }
    }
}

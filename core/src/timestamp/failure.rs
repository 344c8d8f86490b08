//! Why a stamp is not accepted.

use crate::code::Code;
use crate::finding::Finding;

pub(super) enum Failure {
    Invalid(String),
    /// Names something that a genuine stamp may use.
    Unsupported(String),
}

pub(super) fn invalid(cause: impl Into<String>) -> Failure {
    Failure::Invalid(cause.into())
}

pub(super) fn require(holds: bool, otherwise: &str) -> Result<(), Failure> {
    if holds { Ok(()) } else { Err(invalid(otherwise)) }
}

impl From<der::Error> for Failure {
    fn from(error: der::Error) -> Self {
        match error.kind() {
            der::ErrorKind::IndefiniteLength => Self::Unsupported("indefinite lengths".into()),
            kind => invalid(format!("the stamp is damaged, or is not an RFC 3161 response or token ({kind})")),
        }
    }
}

impl From<Failure> for Finding {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Invalid(cause) => Self::error(Code::TimestampInvalid, "", cause + "."),
            Failure::Unsupported(what) => {
                let message = format!("the stamp uses {what}, which Counterfoil does not accept. It may be genuine.");
                Self::error(Code::UnsupportedAlgorithm, "", message)
            }
        }
    }
}

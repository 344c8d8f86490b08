//! Failures as JSON, from which a host makes its exceptions.

use std::panic::{AssertUnwindSafe, catch_unwind};

use serde::Serialize;

use crate::code::Code;
use crate::error::Error;

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Failure {
    code: &'static str,
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    finding_code: Option<Code>,
}

impl Failure {
    pub(super) fn bug(detail: impl std::fmt::Display) -> Self {
        Self { code: "internal", message: format!("Counterfoil has a bug: {detail}"), finding_code: None }
    }

    /// The message, if the failure is that keys cannot be used.
    pub(super) fn into_key_fault(self) -> Result<String, Self> {
        if self.code == Error::InvalidKey(String::new()).code() { Ok(self.message) } else { Err(self) }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let finding_code = if let Error::InvalidJson { cause, .. } = error { Some(cause) } else { None };
        Self { code: error.code(), message: error.to_string(), finding_code }
    }
}

/// Only JSON that Counterfoil itself wrote goes through serde here.
impl From<serde_json::Error> for Failure {
    fn from(error: serde_json::Error) -> Self {
        Self::bug(error)
    }
}

/// Runs `work`, and gives its failure as JSON. A panic is one too, since it would end the host's process.
pub(super) fn guarded<T>(work: impl FnOnce() -> Result<T, Failure>) -> Result<T, String> {
    let outcome = catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let detail = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Err(Failure::bug(detail.unwrap_or("a panic")))
    });
    outcome.map_err(|failure| serde_json::to_string(&failure).unwrap_or(failure.message))
}

//! The native library under the Swift and Kotlin bindings.
//!
//! uniffi generates each language's records, enums and errors from this crate. Names that start with `ffi` are for the
//! hand-written layer, which lets callers pass text or bytes, and a map of PEMs or loaded keys.
//!
//! Whatever can panic returns a `Result`, because Swift can only catch a panic in a function that throws.

#[cfg(not(panic = "unwind"))]
compile_error!("a panic must unwind, so that it becomes an exception and does not end the app");

mod audit;
mod calls;
mod convert;
mod export;
mod intent;
mod keys;
mod options;
#[rustfmt::skip]
mod records;
mod release;
mod report;
mod story;

uniffi::setup_scaffolding!();

type CounterfoilError = counterfoil::Error;
type Result<T, E = CounterfoilError> = std::result::Result<T, E>;

/// A mistake of the caller's, such as an unusable key. Bad evidence is never one of these: it gets a report.
#[uniffi::remote(Error)]
#[uniffi(flat_error)]
#[non_exhaustive]
pub enum CounterfoilError {
    /// A key or trust file cannot be used.
    InvalidKey,
    /// An option or argument has a value that cannot be used.
    InvalidOption,
    /// A function that gives no report was handed JSON that it cannot read.
    InvalidJson,
    /// An intent's state does not allow the step.
    InvalidTransition,
    /// Reading an input failed.
    Unreadable,
    /// `requireValid` met another verdict.
    NotValid,
}

/// Begins each call that the verify-only build leaves out. Both builds have the same calls, and so the same bindings.
#[inline(always)]
fn require_full_build() -> Result<()> {
    if cfg!(feature = "full") {
        return Ok(());
    }
    Err(CounterfoilError::InvalidOption("this build of the library only verifies. Use the full one".into()))
}

#[cfg(feature = "panic-probe")]
#[uniffi::export]
#[expect(clippy::panic)]
fn ffi_panic() -> Result<()> {
    panic!("the tests asked for this panic")
}

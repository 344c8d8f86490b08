//! How a call runs, on this thread or on Node's pool, and how its failure reaches JavaScript.

use std::panic::{AssertUnwindSafe, catch_unwind};

use counterfoil::{Code, Error};
use napi::bindgen_prelude::{AsyncTask, Either};
use napi::{Env, Task};
use serde::Serialize;

/// A well-formed string, or bytes that JavaScript lends for the length of the call.
pub type Text<'a> = Either<String, &'a [u8]>;

/// The strings that a call gives back, or a promise of them.
pub type Answer = Either<Vec<String>, AsyncTask<Job>>;

/// What `lib/native.js` makes a `CounterfoilError` from.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Failure {
    code: &'static str,
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    finding_code: Option<Code>,
}

impl Failure {
    fn internal(detail: &str) -> Self {
        Self { code: "internal", message: format!("Counterfoil has a bug: {detail}"), finding_code: None }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let finding_code = if let Error::InvalidJson { cause, .. } = error { Some(cause) } else { None };
        Self { code: error.code(), message: error.to_string(), finding_code }
    }
}

impl From<serde_json::Error> for Failure {
    fn from(error: serde_json::Error) -> Self {
        Self::internal(&error.to_string())
    }
}

/// Every entry point runs inside this, since a panic that reached Node would end the process.
pub fn guarded<T>(work: impl FnOnce() -> Result<T, Failure>) -> napi::Result<T> {
    let outcome = catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let detail = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Err(Failure::internal(detail.unwrap_or("a panic")))
    });
    outcome.map_err(|failure| napi::Error::from_reason(serde_json::to_string(&failure).unwrap_or(failure.message)))
}

/// [`guarded`], with the result as JSON.
pub fn guarded_json<T: Serialize>(work: impl FnOnce() -> Result<T, Error>) -> napi::Result<String> {
    guarded(|| Ok(serde_json::to_string(&work()?)?))
}

/// Runs `work` now on the borrowed inputs, or in the background on copies that the caller can no longer change.
pub fn run(
    inputs: Vec<Text<'_>>,
    in_background: bool,
    work: impl FnOnce(&[&[u8]]) -> Result<Vec<String>, Failure> + Send + 'static,
) -> napi::Result<Answer> {
    if !in_background {
        return guarded(|| work(&slices(&inputs))).map(Either::A);
    }
    let own = |input| match input {
        Text::A(text) => text.into_bytes(),
        Text::B(bytes) => bytes.to_vec(),
    };
    let copies: Vec<Vec<u8>> = inputs.into_iter().map(own).collect();
    Ok(Either::B(AsyncTask::new(Job(Some(Box::new(move || work(&slices(&copies))))))))
}

fn slices(inputs: &[impl AsRef<[u8]>]) -> Vec<&[u8]> {
    inputs.iter().map(AsRef::as_ref).collect()
}

type Work = Box<dyn FnOnce() -> Result<Vec<String>, Failure> + Send>;

/// Work that waits for a thread of Node's pool.
pub struct Job(Option<Work>);

impl Task for Job {
    type Output = Vec<String>;
    type JsValue = Vec<String>;

    fn compute(&mut self) -> napi::Result<Vec<String>> {
        guarded(|| self.0.take().ok_or_else(|| Failure::internal("a job ran twice"))?())
    }

    fn resolve(&mut self, _: Env, output: Vec<String>) -> napi::Result<Vec<String>> {
        Ok(output)
    }
}

/// Lets the tests see what becomes of a panic. Release builds lack it.
#[cfg(debug_assertions)]
#[napi_derive::napi]
pub fn provoke_panic(in_background: bool) -> napi::Result<Answer> {
    run(Vec::new(), in_background, |_| std::panic::resume_unwind(Box::new("provoked")))
}

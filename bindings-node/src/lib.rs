//! The native half of the Node package: the core's `binding::host::answer`, on this thread or on Node's pool.
//!
//! Only `lib/native.js` calls it.

// napi registers no function in a test build, which leaves them all unused.
#![cfg_attr(test, allow(dead_code))]

use counterfoil::binding::host::{self, Answer, Handle};
use counterfoil::binding::text_from_utf16;
use napi::bindgen_prelude::{AsyncTask, Either, External, Utf16String};
use napi::{Env, Task};
use napi_derive::napi;

/// A well-formed string, or bytes that JavaScript lends for the length of the call.
type Document<'a> = Either<String, &'a [u8]>;

type Answered = Either<Vec<String>, External<Handle>>;

/// Answers now, from the borrowed documents.
#[napi]
fn answer(request: String, documents: Vec<Document<'_>>, handles: Vec<&External<Handle>>) -> napi::Result<Answered> {
    Ok(match ask(&request, &documents, &shared(&handles))? {
        Answer::Texts(texts) => Either::A(texts),
        Answer::Handle(handle) => Either::B(External::new(handle)),
    })
}

/// Answers on Node's pool, from copies that the caller can no longer change.
#[napi]
fn answer_later(request: String, documents: Vec<Document<'_>>, handles: Vec<&External<Handle>>) -> AsyncTask<Job> {
    let own = |document| match document {
        Document::A(text) => text.into_bytes(),
        Document::B(bytes) => bytes.to_vec(),
    };
    AsyncTask::new(Job { request, documents: documents.into_iter().map(own).collect(), handles: shared(&handles) })
}

#[napi]
fn escape_lone_surrogates(json: Utf16String) -> String {
    text_from_utf16(&json)
}

fn ask(request: &str, documents: &[impl AsRef<[u8]>], handles: &[Handle]) -> napi::Result<Answer> {
    let documents: Vec<&[u8]> = documents.iter().map(AsRef::as_ref).collect();
    host::answer(request, &documents, handles).map_err(napi::Error::from_reason)
}

fn shared(handles: &[&External<Handle>]) -> Vec<Handle> {
    handles.iter().map(|handle| Handle::clone(handle)).collect()
}

struct Job {
    request: String,
    documents: Vec<Vec<u8>>,
    handles: Vec<Handle>,
}

impl Task for Job {
    type Output = Answer;
    type JsValue = Vec<String>;

    fn compute(&mut self) -> napi::Result<Answer> {
        ask(&self.request, &std::mem::take(&mut self.documents), &self.handles)
    }

    fn resolve(&mut self, _: Env, answer: Answer) -> napi::Result<Vec<String>> {
        match answer {
            Answer::Texts(texts) => Ok(texts),
            Answer::Handle(_) => Err(napi::Error::from_reason("keys and verifiers are not loaded in the background")),
        }
    }
}

//! The native half of the Node package: the core's `binding::host::answer`, on this thread or on Node's pool.
//!
//! Only `lib/native.js` calls it.

// napi registers no function in a test build, which leaves them all unused.
#![cfg_attr(test, allow(dead_code))]

use std::borrow::Cow;
use std::cell::RefCell;

use counterfoil::binding::host::{self, Answer, Handle};
use counterfoil::binding::text_from_utf16;
use napi::bindgen_prelude::{AsyncTask, Buffer, Either, External, Utf16String};
use napi::{Env, ScopedTask, Unknown};
use napi_derive::napi;

/// A well-formed string, or bytes that JavaScript lends for the length of the call.
type Document<'a> = Either<String, &'a [u8]>;

/// Texts, and after an audit's the state that it saved.
type Parts = Vec<Either<String, Buffer>>;

/// Empty once it is released.
type Held = External<RefCell<Option<Handle>>>;

type Answered = Either<Parts, Held>;

/// Answers now, from the borrowed documents.
#[napi]
fn answer(request: String, documents: Vec<Document<'_>>, handles: Vec<&Held>) -> napi::Result<Answered> {
    let lent = documents.iter().map(|document| Cow::Borrowed(document.as_ref()));
    ask(&request, lent.collect(), &shared(&handles)).map(for_javascript)
}

/// Answers on Node's pool, from copies that the caller can no longer change.
#[napi]
fn answer_later(request: String, documents: Vec<Document<'_>>, handles: Vec<&Held>) -> AsyncTask<Job> {
    let own = |document| match document {
        Document::A(text) => text.into_bytes(),
        Document::B(bytes) => bytes.to_vec(),
    };
    AsyncTask::new(Job { request, documents: documents.into_iter().map(own).collect(), handles: shared(&handles) })
}

/// Frees what was loaded without waiting for the collector, once no job has it.
#[napi]
fn release(handle: &Held) {
    handle.take();
}

#[napi]
fn escape_lone_surrogates(json: Utf16String) -> String {
    text_from_utf16(&json)
}

fn ask(request: &str, documents: Vec<Cow<'_, [u8]>>, handles: &[Handle]) -> napi::Result<Answer> {
    host::answer(request, documents, handles).map_err(napi::Error::from_reason)
}

fn for_javascript(answer: Answer) -> Answered {
    match answer {
        Answer::Texts(texts) => Either::A(texts.into_iter().map(Either::A).collect()),
        Answer::Audit(texts, state) => {
            let state = state.map(|bytes| Either::B(Buffer::from(bytes)));
            Either::A(texts.into_iter().map(Either::A).chain(state).collect())
        }
        Answer::Bytes(bytes) => Either::A(vec![Either::B(Buffer::from(bytes))]),
        Answer::Handle(handle) => Either::B(External::new(RefCell::new(Some(handle)))),
    }
}

fn shared(handles: &[&Held]) -> Vec<Handle> {
    handles.iter().filter_map(|handle| handle.borrow().clone()).collect()
}

struct Job {
    request: String,
    documents: Vec<Vec<u8>>,
    handles: Vec<Handle>,
}

impl<'env> ScopedTask<'env> for Job {
    type Output = Answer;
    type JsValue = Either<Parts, Unknown<'env>>;

    fn compute(&mut self) -> napi::Result<Answer> {
        ask(&self.request, self.documents.drain(..).map(Cow::Owned).collect(), &self.handles)
    }

    fn resolve(&mut self, env: &'env Env, answer: Answer) -> napi::Result<Self::JsValue> {
        match for_javascript(answer) {
            Either::A(parts) => Ok(Either::A(parts)),
            // A task cannot give an `External` as it is.
            Either::B(held) => held.into_unknown(env).map(Either::B),
        }
    }
}

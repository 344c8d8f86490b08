//! One request, with what travels beside it.

use std::borrow::Cow;

use counterfoil::binding::host::{self, Answer, Handle};
use counterfoil::binding::text_from_utf16;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    /// An array that takes an answer's texts, and after an audit's the state that it saved.
    pub type Parts;

    #[wasm_bindgen(method, js_name = push)]
    fn push_text(this: &Parts, text: &str);

    /// JavaScript gets a copy of owned bytes. Of a slice it would get a view of the module's memory.
    #[wasm_bindgen(method, js_name = push)]
    fn push_bytes(this: &Parts, bytes: Vec<u8>);
}

/// Keys, a verifier or a ledger, kept in the module's memory until JavaScript frees or collects it.
#[wasm_bindgen]
pub struct Loaded(Handle);

/// The documents and handles of one request, in the order of their positions.
#[wasm_bindgen]
#[derive(Default)]
pub struct Call {
    documents: Vec<Cow<'static, [u8]>>,
    handles: Vec<Handle>,
}

#[wasm_bindgen]
impl Call {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    #[wasm_bindgen(js_name = addDocument)]
    pub fn add_document(&mut self, bytes: Vec<u8>) {
        self.documents.push(Cow::Owned(bytes));
    }

    #[wasm_bindgen(js_name = addHandle)]
    pub fn add_handle(&mut self, loaded: &Loaded) {
        self.handles.push(loaded.0.clone());
    }

    /// Gives what the request loaded, or else fills `parts`. A failure is thrown as a string, and nothing else is.
    pub fn answer(self, request: &str, parts: &Parts) -> Result<Option<Loaded>, String> {
        match host::answer(request, self.documents, &self.handles)? {
            Answer::Texts(texts) => texts.iter().for_each(|text| parts.push_text(text)),
            Answer::Audit(texts, state) => {
                texts.iter().for_each(|text| parts.push_text(text));
                state.into_iter().for_each(|bytes| parts.push_bytes(bytes));
            }
            Answer::Bytes(bytes) => parts.push_bytes(bytes),
            Answer::Handle(handle) => return Ok(Some(Loaded(handle))),
        }
        Ok(None)
    }
}

#[wasm_bindgen(js_name = escapeLoneSurrogates)]
pub fn escape_lone_surrogates(json: &[u16]) -> String {
    text_from_utf16(json)
}

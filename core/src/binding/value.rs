//! The forms that an option's value takes. A binding converts each form once, and knows no option by name.

use serde::{Deserialize, Deserializer, Serialize};

use crate::binding::key_set::KeySet;
use crate::error::Error;
use crate::export::options::EarlierRoot;

/// What a caller may pass for an option, and so which [`Value`] a binding makes of it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Form {
    /// True or false: [`Value::Flag`].
    Flag,
    /// A whole number from 0 up: [`Value::Count`].
    Count,
    /// A string: [`Value::Text`].
    Text,
    /// A string, or the language's own date or time: [`Value::Text`].
    Time,
    /// Whole seconds: [`Value::Count`]. A language with no type for them ends the option's name with the unit.
    Duration,
    /// A list of strings: [`Value::Texts`].
    Texts,
    /// What an earlier audit saved, as bytes or as any form of its heads: [`Value::Bytes`].
    Saved,
    /// A file's content, as text or as bytes: [`Value::Bytes`].
    File,
    /// A list of binary files' contents: [`Value::Files`].
    Files,
    /// JSON as text, as bytes or parsed: [`Value::Bytes`].
    Json,
    /// A kind and values by JSON Pointer: [`Value::Expect`].
    Expect,
    /// Keys by approver, [`Value::Approvers`], or a file of them, [`Value::Bytes`].
    Approvers,
    /// A list of policies, [`Value::Policies`], or a file of them, [`Value::Bytes`].
    Policies,
    /// A revision and a hash: [`Value::Root`].
    Root,
}

/// An option's value. `B` stands for bytes and `K` for keys, which cross some boundaries beside the JSON.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Value<B = Vec<u8>, K = KeySet> {
    /// True or false.
    Flag(bool),
    /// A whole number.
    Count(#[serde(deserialize_with = "saturating")] usize),
    /// A string.
    Text(String),
    /// A list of strings.
    Texts(Vec<String>),
    /// Bytes, or the text of a document.
    Bytes(B),
    /// The contents of files.
    Files(Vec<B>),
    /// The name of a kind, and pairs of a JSON Pointer and JSON.
    Expect(Option<String>, Vec<(String, String)>),
    /// Each approver's id and keys.
    Approvers(Vec<(String, K)>),
    /// Each policy's name, version and content.
    Policies(Vec<(String, String, B)>),
    /// The root of an earlier export.
    Root(EarlierRoot),
}

impl Value {
    /// An error unless it is a flag.
    pub fn flag(&self) -> Result<bool, Error> {
        if let Self::Flag(flag) = self { Ok(*flag) } else { Err(wrong_form()) }
    }

    /// An error unless it is a count.
    pub fn count(&self) -> Result<usize, Error> {
        if let Self::Count(count) = self { Ok(*count) } else { Err(wrong_form()) }
    }

    /// An error unless it is a string.
    pub fn text(&self) -> Result<String, Error> {
        if let Self::Text(text) = self { Ok(text.clone()) } else { Err(wrong_form()) }
    }

    /// An error unless it is a list of strings.
    pub fn into_texts(self) -> Result<Vec<String>, Error> {
        if let Self::Texts(texts) = self { Ok(texts) } else { Err(wrong_form()) }
    }

    /// An error unless it is a list of files.
    pub fn into_files(self) -> Result<Vec<Vec<u8>>, Error> {
        if let Self::Files(files) = self { Ok(files) } else { Err(wrong_form()) }
    }

    /// An error unless it is bytes or a document.
    pub fn into_bytes(self) -> Result<Vec<u8>, Error> {
        if let Self::Bytes(bytes) = self { Ok(bytes) } else { Err(wrong_form()) }
    }
}

/// JavaScript counts further than the 32 bits of WebAssembly, where nothing can reach the largest `usize` either.
pub(super) fn saturating<'de, D: Deserializer<'de>>(count: D) -> Result<usize, D::Error> {
    Ok(usize::try_from(u64::deserialize(count)?).unwrap_or(usize::MAX))
}

pub(super) fn wrong_form() -> Error {
    Error::InvalidOption("an option's value is not of that option's form".into())
}

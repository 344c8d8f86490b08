//! The reading of a `public_keys` argument.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::error::Error;
use crate::trust::key_file::MAX_KEY_FILE_BYTES;
use crate::trust::keys::Keys;

/// Each text that keys were loaded from, with its id if it has one.
type Texts = Vec<(Option<String>, Vec<u8>)>;

/// Loaded keys, which serialize as the texts that they came from. Clones share them.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(try_from = "Texts", into = "Texts")]
pub struct KeySet(Arc<(Keys, Texts)>);

/// A string or bytes in a caller's mapping.
#[derive(Debug, Clone, Copy, Serialize)]
#[serde(untagged)]
pub enum KeyText<'a> {
    /// It may be a key, or a member of a parsed key file.
    Text(&'a str),
    /// No parsed file holds bytes, so this is a key.
    Bytes(&'a [u8]),
}

impl KeyText<'_> {
    fn bytes(&self) -> &[u8] {
        match self {
            Self::Text(text) => text.as_bytes(),
            Self::Bytes(bytes) => bytes,
        }
    }
}

/// A member of a caller's mapping.
#[derive(Debug, Clone)]
pub struct KeyMember<'a> {
    /// A key id, or the name of a member of a key file.
    pub name: &'a str,
    /// Its value, or the elements of that.
    pub texts: Vec<KeyText<'a>>,
    /// Whether the value is a list.
    pub is_list: bool,
}

impl KeyMember<'_> {
    fn holds_bytes(&self) -> bool {
        self.texts.iter().any(|text| matches!(text, KeyText::Bytes(_)))
    }

    fn holds_only_pems(&self) -> bool {
        let is_pem = |text: &KeyText<'_>| matches!(text, KeyText::Text(text) if text.starts_with("-----BEGIN"));
        !self.texts.is_empty() && self.texts.iter().all(is_pem)
    }

    fn to_json(&self) -> serde_json::Value {
        match self.texts.as_slice() {
            [only] if !self.is_list => serde_json::json!(only),
            texts => serde_json::json!(texts),
        }
    }
}

/// A mapping may be as large as a key file. Its id counts for each key, since each is kept with it.
fn require_size(members: &[KeyMember<'_>]) -> Result<(), Error> {
    let sizes =
        members.iter().flat_map(|member| member.texts.iter().map(|text| member.name.len() + text.bytes().len()));
    if sizes.fold(0, usize::saturating_add) <= MAX_KEY_FILE_BYTES {
        return Ok(());
    }
    Err(Error::InvalidKey(format!("these keys and their ids come to more than {MAX_KEY_FILE_BYTES} bytes")))
}

impl KeySet {
    /// Reads any file that [`Keys::parse`] reads.
    pub fn from_file(file: &[u8]) -> Result<Self, Error> {
        Self::try_from(vec![(None, file.to_vec())])
    }

    /// Reads a trust file, and refuses every other form.
    pub fn from_trust_file(file: &[u8]) -> Result<Self, Error> {
        Ok(Self(Arc::new((Keys::from_trust_file(file)?, vec![(None, file.to_vec())]))))
    }

    /// Reads a mapping that is known to be of id to keys.
    pub fn from_ids(members: &[KeyMember<'_>]) -> Result<Self, Error> {
        require_size(members)?;
        let mut texts = Texts::new();
        for member in members {
            texts.extend(member.texts.iter().map(|text| (Some(member.name.to_owned()), text.bytes().to_vec())));
        }
        Self::try_from(texts)
    }

    /// Reads a mapping that is either of id to keys, or a parsed key file such as `{keyId, pem}`.
    ///
    /// It means what the same mapping means in a file. One with values of other types can only be a file: write it as
    /// JSON for [`KeySet::from_file`].
    pub fn from_mapping(members: &[KeyMember<'_>]) -> Result<Self, Error> {
        // A file of nothing but PEMs is a map too, so the usual argument skips the trip through JSON.
        if members.iter().any(KeyMember::holds_bytes) || members.iter().all(KeyMember::holds_only_pems) {
            return Self::from_ids(members);
        }
        require_size(members)?;
        let file = members.iter().map(|member| (member.name.to_owned(), member.to_json())).collect();
        Self::from_file(serde_json::Value::Object(file).to_string().as_bytes())
    }

    /// The keys of all the sets. Where two trust files differ, the stricter rule wins.
    pub fn union(sets: &[Self]) -> Result<Self, Error> {
        match sets {
            [only] => Ok(only.clone()),
            _ => Self::try_from(sets.iter().cloned().flat_map(Texts::from).collect::<Texts>()),
        }
    }

    /// The keys themselves.
    pub fn keys(&self) -> &Keys {
        &self.0.0
    }
}

impl TryFrom<Texts> for KeySet {
    type Error = Error;

    fn try_from(texts: Texts) -> Result<Self, Error> {
        let mut keys = Keys::default();
        texts.iter().try_for_each(|(id, text)| keys.add(id.as_deref(), text))?;
        Ok(Self(Arc::new((keys, texts))))
    }
}

impl From<KeySet> for Texts {
    fn from(set: KeySet) -> Self {
        set.0.1.clone()
    }
}

//! Loaded public keys.

use std::collections::HashMap;
use std::sync::Arc;

use counterfoil::binding::{KeyMember, KeySet, KeyText};

use crate::Result;
use crate::convert::to_record;
use crate::records::KeyInfo;

#[derive(uniffi::Object)]
pub(crate) struct FfiKeys(pub(crate) KeySet);

/// Keys inside a record. uniffi.toml maps this to each language's `Keys`.
pub(crate) struct FfiLoadedKeys(pub(crate) Arc<FfiKeys>);
uniffi::custom_newtype!(FfiLoadedKeys, Arc<FfiKeys>);

#[uniffi::export]
impl FfiKeys {
    #[uniffi::constructor]
    fn parse(text: &[u8]) -> Result<Self> {
        KeySet::from_file(text).map(Self)
    }

    #[uniffi::constructor]
    fn from_pems(pems: HashMap<String, String>) -> Result<Self> {
        let mut by_id = Vec::from_iter(pems);
        by_id.sort();
        let members =
            by_id.iter().map(|(name, pem)| KeyMember { name, texts: vec![KeyText::Text(pem)], is_list: false });
        KeySet::from_ids(&members.collect::<Vec<_>>()).map(Self)
    }

    #[uniffi::constructor]
    fn from_trust_file(text: &[u8]) -> Result<Self> {
        KeySet::from_trust_file(text).map(Self)
    }

    fn merge(&self, other: &FfiKeys) -> Result<Self> {
        KeySet::union(&[self.0.clone(), other.0.clone()]).map(Self)
    }

    fn require_fingerprints(&self, fingerprints: Vec<String>) -> Result<()> {
        self.0.keys().require_fingerprints(&fingerprints)
    }

    fn list(&self) -> Result<Vec<KeyInfo>> {
        to_record(&self.0.keys().list())
    }
}

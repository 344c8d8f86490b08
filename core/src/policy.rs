//! The policies that a caller supplies.

/// The content of one version of a policy.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Policy {
    pub(crate) name: String,
    pub(crate) version: String,
    pub(crate) json: Vec<u8>,
}

impl Policy {
    /// `json` is the content of its `policy.json`.
    pub fn new(name: impl Into<String>, version: impl Into<String>, json: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), version: version.into(), json: json.into() }
    }
}

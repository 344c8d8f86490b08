//! The policies that a caller supplies.

use serde::de::IgnoredAny;

use crate::error::Error;
use crate::json::text::decode_text;
use crate::json::value::{Document, Value};
use crate::limits::Limits;

const COLLECTED_FORMAT: &str = "counterfoil-collect/1";
/// The row around a policy, and an array around the rows.
const WRAPPING_LEVELS: usize = 2;

/// The content of one version of a policy.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Policy {
    pub(crate) name: String,
    pub(crate) version: String,
    pub(crate) json: Vec<u8>,
    /// It is from the database, which holds policies that nobody chose to use, and not from a caller's own list.
    pub(crate) is_collected: bool,
}

impl Policy {
    /// `json` is the content of its `policy.json`.
    pub fn new(name: impl Into<String>, version: impl Into<String>, json: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), version: version.into(), json: json.into(), is_collected: false }
    }

    /// Reads the policies file that `counterfoil collect-script` writes: rows of `policy_name`, `policy_version` and
    /// `content_json`, one after another or in an array. The file may be as large as `limits.max_export_bytes`.
    ///
    /// ```
    /// # use counterfoil::{Limits, Policy};
    /// let file = r#"{"policy_name": "refund", "policy_version": "1.0.0", "content_json": {"rules": []}}"#;
    /// assert_eq!(Policy::parse_all(file, &Limits::default())?, [Policy::new("refund", "1.0.0", r#"{"rules":[]}"#)]);
    /// # Ok::<(), counterfoil::Error>(())
    /// ```
    pub fn parse_all(file: impl AsRef<[u8]>, limits: &Limits) -> Result<Vec<Self>, Error> {
        let text = decode_text(file.as_ref(), limits.max_export_bytes).map_err(|fault| unusable(&fault.message))?;
        let mut values = serde_json::Deserializer::from_str(&text).into_iter::<IgnoredAny>();
        let (mut policies, mut start) = (Vec::new(), 0);
        while let Some(value) = values.next() {
            value.map_err(|fault| unusable(&format!("it is not JSON, or was cut short: {fault}")))?;
            let end = values.byte_offset();
            let max_depth = limits.max_depth.saturating_add(WRAPPING_LEVELS);
            let document = Document::parse(text.get(start..end).unwrap_or_default(), max_depth)
                .map_err(|fault| unusable(&fault.message))?;
            let root = document.root();
            for row in root.elements().chain(Some(root).filter(|root| !root.is_array())) {
                let number = policies.len() + 1;
                policies.push(Self::from_row(row).map_err(|fault| unusable(&format!("row {number} {fault}")))?);
            }
            start = end;
        }
        if policies.is_empty() { Err(unusable("it holds no policy")) } else { Ok(policies) }
    }

    fn from_row(row: Value<'_>) -> Result<Self, &'static str> {
        if row.get("collected").is_some_and(|format| format.as_str().as_deref() != Some(COLLECTED_FORMAT)) {
            return Err("was collected in a format that this version does not know");
        }
        match (row.text("policy_name"), row.text("policy_version"), row.get("content_json")) {
            (Some(name), Some(version), Some(content)) => {
                let json = content.as_str().map_or_else(|| content.to_text(), String::from);
                Ok(Self { is_collected: row.get("collected").is_some(), ..Self::new(name, version, json) })
            }
            _ => Err("needs `policy_name` and `policy_version`, both strings, and `content_json`. \
                      For a bare policy, give the folder that holds <name>/<version>/policy.json"),
        }
    }
}

fn unusable(cause: &str) -> Error {
    Error::InvalidOption(format!("the policies file cannot be used: {cause}"))
}

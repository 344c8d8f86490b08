//! Bounds on the work that one input may cause.

/// Sizes past which the answer is `limit_exceeded`. A file or stream may hold any number of records.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Limits {
    /// Bytes of UTF-8 in one record or table row: 16 MiB by default.
    pub max_record_bytes: usize,
    /// Bytes in one orchestration export: 512 MiB by default.
    pub max_export_bytes: usize,
    /// Levels of nested objects and arrays, the outermost included: 256 by default.
    pub max_depth: usize,
    /// Items that are not evidence, in one call that reads files: 10,000 by default. Each one past it ends its input.
    #[serde(default = "default_max_unreadable_items")]
    pub max_unreadable_items: usize,
}

fn default_max_unreadable_items() -> usize {
    10_000
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            max_record_bytes: 16 << 20,
            max_export_bytes: 512 << 20,
            max_depth: 256,
            max_unreadable_items: default_max_unreadable_items(),
        }
    }
}

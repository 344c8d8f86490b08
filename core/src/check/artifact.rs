//! A piece of evidence inside the item that holds it.

use crate::json::value::Value;
use crate::report::Kind;

/// An artifact as it was found. Nothing here has been verified.
#[derive(Clone, Copy)]
pub(crate) struct Artifact<'a> {
    pub(crate) kind: Kind,
    /// The object that holds the signed members.
    pub(crate) value: Value<'a>,
    /// The object around `value`, which an audit event always has.
    pub(crate) wrapper: Option<Value<'a>>,
    /// The pointer from the wrapper to `value`.
    pub(crate) root: &'static str,
    /// The table row from which it was rebuilt.
    pub(crate) row: Option<Value<'a>>,
}

impl<'a> Artifact<'a> {
    /// A member of the wrapper, unless it is `null`.
    pub(crate) fn beside(&self, name: &str) -> Option<Value<'a>> {
        self.wrapper?.present(name)
    }

    /// A column that holds a whole number, as a number or as text.
    pub(crate) fn row_number(&self, column: &str) -> Option<u64> {
        let cell = self.row?.get(column)?;
        cell.as_u64().or_else(|| cell.as_str()?.parse().ok())
    }
}

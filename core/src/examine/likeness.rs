//! Whether JSON looks like evidence of any kind, before anything in it is checked.

use crate::json::value::Value;
use crate::kinds::registry::{descriptions, tables};

pub(super) fn is_row(value: Value<'_>) -> bool {
    tables().any(|(_, table)| table.fits(value))
}

pub(super) fn is_evidence(value: Value<'_>) -> bool {
    value.is_object() && (is_row(value) || descriptions().any(|kind| (kind.fits)(value)))
}

/// Whether `value` is evidence, or has some in a member or list at any depth.
pub(super) fn holds_evidence(value: Value<'_>) -> bool {
    if !value.is_object() && !value.is_array() {
        return false;
    }
    let mut values = std::iter::once(value).chain(value.all_members().map(|(_, member)| member));
    values.any(|value| is_evidence(value) || value.elements().any(is_evidence))
}

//! JSON Pointers as text.

/// Appends one member name to a JSON Pointer.
pub(crate) fn pointer_to(parent: &str, name: &str) -> String {
    if name.contains(['~', '/']) {
        return format!("{parent}/{}", name.replace('~', "~0").replace('/', "~1"));
    }
    [parent, "/", name].concat()
}

/// What is left of `pointer` if it is at or below `parent`.
pub(crate) fn below<'a>(pointer: &'a str, parent: &str) -> Option<&'a str> {
    pointer.strip_prefix(parent).filter(|rest| rest.is_empty() || rest.starts_with('/'))
}

//! Tells from its members what an object is.

use super::layout::Layout;
use super::{approval, event, intent, refusal, trust_record};
use crate::input::Table;
use crate::json::Value;
use crate::report::Finding;
use crate::{Code, Kind};

const LAYOUTS: [&Layout; 4] = [&trust_record::LAYOUT, &intent::LAYOUT, &refusal::LAYOUT, &approval::LAYOUT];
/// Where the API's answers and the approval log put an artifact.
const WRAPPERS: [(&str, &Layout); 3] =
    [("/trustRecord", &trust_record::LAYOUT), ("/intent", &intent::LAYOUT), ("/record", &approval::LAYOUT)];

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

pub(super) enum Shape<'a> {
    Artifact(Artifact<'a>),
    Row(&'static Table),
    /// The array of `{intents: [...]}`.
    IntentList(Value<'a>),
    Export,
}

/// The one shape that `item` has. An object that fits two could show a reader one and us the other.
pub(super) fn recognise(item: Value<'_>) -> Result<Shape<'_>, Finding> {
    let artifact = |kind, root: &'static str| {
        let wrapper = Some(item).filter(|_| !root.is_empty());
        Some(Shape::Artifact(Artifact { kind, value: item.pointer(root)?, wrapper, root, row: None }))
    };
    let bare = LAYOUTS.iter().filter(|layout| layout.fits(item)).filter_map(|layout| artifact(layout.kind, ""));
    let wrapped = WRAPPERS.iter().filter(|(root, layout)| item.get(&root[1..]).is_some_and(|inner| layout.fits(inner)));
    let mut shapes = bare
        .chain(wrapped.filter_map(|(root, layout)| artifact(layout.kind, root)))
        .chain(item.get("event").filter(|&inner| event::fits(inner)).and_then(|_| artifact(Kind::AuditEvent, "/event")))
        .chain(item.get("intents").filter(|list| list.is_array()).map(Shape::IntentList))
        .chain(Table::fitting(item).map(Shape::Row))
        .chain(is_export(item).then_some(Shape::Export));
    match (shapes.next(), shapes.next()) {
        (Some(shape), None) => Ok(shape),
        (Some(_), Some(_)) => Err(Finding::error(
            Code::MalformedRecord,
            "",
            "the object fits two kinds of evidence at once, so a reader could take the wrong part for the verified one. \
             No gateway writes that.",
        )),
        // What is offered as an event is judged as one, so that the report can say what it lacks.
        (None, _) => {
            item.get("signature").and_then(|_| artifact(Kind::AuditEvent, "/event")).ok_or_else(|| unknown(item))
        }
    }
}

fn is_export(item: Value<'_>) -> bool {
    item.text("format").is_some_and(|format| format.starts_with("orchestration-export/"))
}

fn unknown(item: Value<'_>) -> Finding {
    let cause = if item.is_array() {
        "It is an array: verify its elements, or pass it to `verify_all`."
    } else if item.is_string() {
        "It is a string, perhaps JSON that was encoded twice."
    } else if !item.is_object() {
        "Evidence is a JSON object."
    } else if item.get("error").is_some() {
        "It looks like an error answer that was saved in place of the record. Fetch the record again."
    } else if item.get("keys").is_some()
        || item.members().any(|(_, v)| v.as_str().is_some_and(|t| t.contains("PUBLIC KEY")))
    {
        "It looks like a file of keys, which belongs with the keys and not with the evidence."
    } else {
        "It lacks the members of a Trust Record, intent, refusal, audit event, policy approval or table row."
    };
    Finding::error(Code::UnknownFormat, "", format!("this is not evidence of a known kind. {cause}"))
}

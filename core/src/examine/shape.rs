//! Tells from its members what an object is.

use crate::check::artifact::Artifact;
use crate::code::Code;
use crate::examine::causes;
use crate::examine::likeness::is_row;
use crate::finding::Finding;
use crate::input::item::KnownTables;
use crate::json::value::Value;
use crate::kinds::description::{Description, Wrapping};
use crate::kinds::registry::{descriptions, tables};
use crate::kinds::table::Table;

pub(crate) const KNOWN_TABLES: KnownTables = KnownTables {
    is_column: |name| tables().any(|(_, table)| table.has_column(name)),
    is_row,
    is_named_in: |label| tables().any(|(_, table)| label.contains(table.name)),
};

pub(super) enum Shape<'a> {
    Artifact(&'static Description, Artifact<'a>),
    Row(&'static Description, &'static Table),
    /// The array of `{intents: [...]}`.
    IntentList(Value<'a>),
    Export,
}

/// The one shape that `item` has. An object that fits two could show a reader one and us the other.
pub(super) fn recognise(item: Value<'_>) -> Result<Shape<'_>, Finding> {
    let artifacts = descriptions().flat_map(|description| [bare(description, item), wrapped(description, item)]);
    let rows =
        tables().filter(|(_, table)| table.fits(item)).map(|(description, table)| Shape::Row(description, table));
    let list = item.get("intents").filter(|list| list.is_array()).map(Shape::IntentList);
    let mut shapes = artifacts.flatten().chain(list).chain(rows).chain(is_export(item).then_some(Shape::Export));
    match (shapes.next(), shapes.next()) {
        (Some(shape), None) => Ok(shape),
        (Some(_), Some(_)) => Err(Finding::error(
            Code::MalformedRecord,
            "",
            "the object fits two kinds of evidence at once, so a reader could take the wrong part for the verified one. \
             No gateway writes that.",
        )),
        (None, _) => descriptions().find_map(|kind| offered_as(kind, item)).ok_or_else(|| causes::unknown_format(item)),
    }
}

fn bare<'a>(description: &'static Description, item: Value<'a>) -> Option<Shape<'a>> {
    let fits = !matches!(description.wrapping, Wrapping::Always(_)) && (description.fits)(item);
    let artifact = Artifact { kind: description.kind, value: item, wrapper: None, root: "", row: None };
    fits.then_some(Shape::Artifact(description, artifact))
}

fn wrapped<'a>(description: &'static Description, item: Value<'a>) -> Option<Shape<'a>> {
    let artifact = inside(description, item).filter(|artifact| (description.fits)(artifact.value))?;
    Some(Shape::Artifact(description, artifact))
}

/// What has the wrapper of a kind, with a signature in it, is judged as one, so that the report can say what it lacks.
fn offered_as<'a>(description: &'static Description, item: Value<'a>) -> Option<Shape<'a>> {
    // Many things are signed under `payload`, so that name alone says nothing.
    let is_own_wrapper = matches!(description.wrapping, Wrapping::Always(root) if root != "/payload");
    let has_wrapper = is_own_wrapper && item.get("signature").is_some();
    Some(Shape::Artifact(description, inside(description, item).filter(|_| has_wrapper)?))
}

/// Whatever stands where this kind's wrapper has its artifact.
pub(super) fn inside<'a>(description: &Description, wrapper: Value<'a>) -> Option<Artifact<'a>> {
    let (Wrapping::Sometimes(root) | Wrapping::Always(root)) = description.wrapping else { return None };
    let value = wrapper.get(&root[1..])?;
    Some(Artifact { kind: description.kind, value, wrapper: Some(wrapper), root, row: None })
}

fn is_export(item: Value<'_>) -> bool {
    item.text("format").is_some_and(|format| format.starts_with("orchestration-export/"))
}

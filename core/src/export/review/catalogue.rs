//! The collections of an export, by id.

use std::collections::{HashMap, HashSet};

use crate::code::Code;
use crate::export::layout::envelope::Export;
use crate::export::layout::workflow::{Collection, CollectionObject, ObjectId};
use crate::export::review::model::{Reference, Succession};
use crate::export::review::shown::shown;
use crate::finding::{Finding, Severity};
use crate::json::value::Value;

/// A label is repeated at every reference, so its length is bounded.
const MAX_LABEL_BYTES: usize = 200;
/// Many successions can share two large contexts, so comparing them all could be quadratic.
const MAX_VERSIONS_COMPARED: usize = 2_000_000;

struct Listed<'a> {
    object: CollectionObject<'a>,
    label: Option<String>,
}

/// Keyed by collection and by the id's canonical text.
pub(super) struct Catalogue<'a>(HashMap<(Collection, String), Listed<'a>>);

impl<'a> Catalogue<'a> {
    pub(super) fn of(export: &Export<'a>, findings: &mut Vec<Finding>) -> Self {
        let mut warn =
            |path, message| findings.push(Finding::new(Severity::Warning, Code::MalformedRecord, path, message));
        for path in export.misshapen_collections() {
            warn(path, "this collection is not an array, so nothing in it was reviewed.");
        }
        let mut by_id = HashMap::new();
        for object in export.objects() {
            let Some(id) = object.id() else { continue };
            let label = object.label().and_then(Value::as_str);
            let label = label.map(|label| label[..label.floor_char_boundary(MAX_LABEL_BYTES)].to_owned());
            let earlier = by_id.insert((object.collection, id.to_text()), Listed { object, label });
            if earlier.is_some() {
                warn(object.path(), "an earlier object has this id too. The review follows only the last of them.");
            }
        }
        Self(by_id)
    }

    fn find(&self, collection: Collection, id: Value<'_>) -> Option<&Listed<'a>> {
        self.0.get(&(collection, id.to_text()))
    }

    pub(super) fn follow(&self, ObjectId { member, collection, id }: ObjectId<'_>) -> Reference {
        let found = self.find(collection, id);
        let label = found.and_then(|listed| listed.label.clone());
        Reference { member, collection, id: shown(id), found: found.is_some(), label }
    }

    /// Follows the identifiers in contexts and successions, and compares each succession's two contexts.
    pub(super) fn successions(&self, export: &Export<'a>, findings: &mut Vec<Finding>) -> Vec<Succession> {
        let within = |collection| export.objects().filter(move |object| object.collection == collection);
        for context in within(Collection::Contexts) {
            let absent =
                context.record_versions().filter(|named| self.find(named.collection, named.id).is_none()).count();
            if absent > 0 {
                findings
                    .push(missing(context, format!("the export lacks {absent} of this context's record versions.")));
            }
        }
        let mut budget = MAX_VERSIONS_COMPARED;
        within(Collection::Successions).map(|succession| self.compare(succession, &mut budget, findings)).collect()
    }

    fn compare(&self, succession: CollectionObject<'a>, budget: &mut usize, findings: &mut Vec<Finding>) -> Succession {
        let [predecessor_id, successor_id] = succession.contexts();
        let context = |id: Option<Value<'_>>| Some(self.find(Collection::Contexts, id?)?.object);
        let (predecessor, successor) = (context(predecessor_id), context(successor_id));
        for (side, context) in [("predecessor", predecessor), ("successor", successor)] {
            if context.is_none() {
                findings.push(missing(succession, format!("the export lacks this succession's {side} context.")));
            }
        }
        let mut compared = Succession {
            id: succession.id().map(shown),
            predecessor_context_id: predecessor_id.map(shown),
            successor_context_id: successor_id.map(shown),
            gained: None,
            lost: None,
        };
        if let (Some(predecessor), Some(successor)) = (predecessor, successor)
            && *budget > 0
        {
            *budget = budget.saturating_sub(cost_to_compare(predecessor) + cost_to_compare(successor));
            compared.gained = Some(only_in_first(successor, predecessor));
            compared.lost = Some(only_in_first(predecessor, successor));
        }
        compared
    }
}

fn missing(object: CollectionObject<'_>, message: String) -> Finding {
    Finding::new(Severity::Warning, Code::ReferenceMissing, object.path(), message)
}

fn cost_to_compare(context: CollectionObject<'_>) -> usize {
    context.record_versions().count() + context.value.members().len()
}

/// Each record version once, however often `first` names it.
fn only_in_first(first: CollectionObject<'_>, second: CollectionObject<'_>) -> Vec<String> {
    let mut seen: HashSet<String> = second.record_versions().map(|version| version.id.to_text()).collect();
    let mut only = Vec::new();
    for version in first.record_versions() {
        let is_new = seen.insert(version.id.to_text());
        if is_new {
            only.push(shown(version.id));
        }
    }
    only
}

//! The collections of an export, by id.

use std::collections::{HashMap, HashSet};

use crate::code::Code;
use crate::export::layout::envelope::Export;
use crate::export::layout::workflow::{Collection, Item, Link};
use crate::export::review::model::{Reference, Succession};
use crate::export::review::shown::shown;
use crate::finding::{Finding, Severity};
use crate::json::value::Value;

/// A label is repeated at every reference, so its length is bounded.
const MAX_LABEL_BYTES: usize = 200;
/// Many successions can share two large contexts, so comparing them all could be quadratic.
const MAX_VERSIONS_COMPARED: usize = 2_000_000;

/// Keyed by the id's canonical text. Each object comes with its label.
pub(super) struct Catalogue<'a>(HashMap<(Collection, String), (Item<'a>, Option<String>)>);

impl<'a> Catalogue<'a> {
    pub(super) fn of(export: &Export<'a>, findings: &mut Vec<Finding>) -> Self {
        let label = |item: Item<'_>| {
            item.label()?.as_str().map(|label| label[..label.floor_char_boundary(MAX_LABEL_BYTES)].to_owned())
        };
        let keyed = |item: Item<'a>| Some(((item.collection, item.id()?.to_text()), (item, label(item))));
        let mut warn =
            |path, message| findings.push(Finding::new(Severity::Warning, Code::MalformedRecord, path, message));
        for path in export.misshapen_collections() {
            warn(path, "this collection is not an array, so nothing in it was reviewed.");
        }
        let mut by_id = HashMap::new();
        for (key, found) in export.items().filter_map(keyed) {
            let path = found.0.path();
            if by_id.insert(key, found).is_some() {
                warn(path, "an earlier object has this id too. The review follows only the last of them.");
            }
        }
        Self(by_id)
    }

    fn find(&self, collection: Collection, id: Value<'_>) -> Option<&(Item<'a>, Option<String>)> {
        self.0.get(&(collection, id.to_text()))
    }

    pub(super) fn follow(&self, Link { member, collection, id }: Link<'_>) -> Reference {
        let found = self.find(collection, id);
        let label = found.and_then(|(_, label)| label.clone());
        Reference { member, collection, id: shown(id), found: found.is_some(), label }
    }

    /// Follows the identifiers in contexts and successions, and compares each succession's two contexts.
    pub(super) fn successions(&self, export: &Export<'a>, findings: &mut Vec<Finding>) -> Vec<Succession> {
        let mut missing = |item: Item<'_>, message: String| {
            findings.push(Finding::new(Severity::Warning, Code::ReferenceMissing, item.path(), message));
        };
        let within = |collection| export.items().filter(move |item| item.collection == collection);
        for context in within(Collection::Contexts) {
            let absent = context.record_versions().filter(|link| self.find(link.collection, link.id).is_none()).count();
            if absent > 0 {
                missing(context, format!("the export lacks {absent} of this context's record versions."));
            }
        }
        let mut budget = MAX_VERSIONS_COMPARED;
        let compare = |succession: Item<'a>| {
            let ids = succession.contexts();
            let [before, after] = ids.map(|id| Some(self.find(Collection::Contexts, id?)?.0));
            for (side, _) in [("predecessor", before), ("successor", after)].iter().filter(|(_, it)| it.is_none()) {
                missing(succession, format!("the export lacks this succession's {side} context."));
            }
            let pair = before.zip(after).filter(|_| budget > 0);
            let size = |context: Item<'_>| context.record_versions().count() + context.value.members().len();
            budget = budget.saturating_sub(pair.map_or(0, |(before, after)| size(before) + size(after)));
            Succession {
                id: succession.id().map(shown),
                predecessor_context_id: ids[0].map(shown),
                successor_context_id: ids[1].map(shown),
                gained: pair.map(|(before, after)| only_in_first(after, before)),
                lost: pair.map(|(before, after)| only_in_first(before, after)),
            }
        };
        within(Collection::Successions).map(compare).collect()
    }
}

fn only_in_first(first: Item<'_>, second: Item<'_>) -> Vec<String> {
    let mut seen: HashSet<String> = second.record_versions().map(|link| link.id.to_text()).collect();
    first.record_versions().filter(|link| seen.insert(link.id.to_text())).map(|link| shown(link.id)).collect()
}

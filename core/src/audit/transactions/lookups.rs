//! The sessions in which the gateway looks a fact up before it decides. They leave events, and no intent or record.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use crate::audit::transactions::entry::Transaction;
use crate::audit::transactions::group::Group;
use crate::kinds::facts::{Facts, ItemBody, is_named_as_lookup};
use crate::kinds::packed_id::PackedId;
use crate::kinds::shared_terms::MemberHash;

#[derive(Default)]
pub(crate) struct Lookups {
    /// The actions of this input's intents and Trust Records.
    requested_actions: HashSet<MemberHash>,
    action_names: HashMap<PackedId, String>,
    /// The transactions that are only named as lookups. States keep them, since they keep no action.
    pub(crate) disguised: BTreeSet<PackedId>,
    /// This input's lookups, by action.
    pub(crate) counts: BTreeMap<String, u64>,
}

impl Lookups {
    pub(crate) fn add(&mut self, facts: &Facts) {
        match facts {
            Facts::Transaction(item, _) => self.requested_actions.extend(item.terms().map(|terms| terms.action())),
            Facts::ExecutionEvent(event, _, Some(action)) => {
                self.action_names.extend(event.transaction.clone().map(|id| (id, action.clone())));
            }
            _ => {}
        }
    }

    /// Counts the transaction if it is a lookup. A caller can choose such an id, so the name alone is not enough.
    pub(super) fn recognise(&mut self, transaction: &Transaction<'_>, group: &Group) -> bool {
        let Some(id) = transaction.id().filter(|id| is_named_as_lookup(id)) else { return false };
        // What is in its group has its id or its authorization.
        let shares_an_id = group.items.iter().any(|joined| !matches!(joined.item.body, ItemBody::Attestation(..)));
        let mut actions = transaction.events.iter().map(|event| event.facts.action);
        let shares_an_action =
            actions.any(|action| action != MemberHash::UNKNOWN && self.requested_actions.contains(&action));
        if shares_an_id || shares_an_action {
            self.disguised.insert(id.clone());
        }
        let is_lookup = !self.disguised.contains(id);
        if is_lookup && !transaction.places.is_empty() {
            *self.counts.entry(self.action_names.remove(id).unwrap_or_default()).or_default() += 1;
        }
        is_lookup
    }
}

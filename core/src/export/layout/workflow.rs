//! The events and collections of an export, and the identifiers that join them.

use super::{Export, at};
use crate::json::Value;
use crate::names::named_enum;

named_enum! {
    /// A list of objects that an export holds beside its events.
    #[non_exhaustive]
    pub enum Collection {
        /// The roles that models and tools act in.
        Roles = "roles",
        /// Each version of a role.
        RoleVersions = "role_versions",
        /// Lifecycle proposals.
        Proposals = "proposals",
        /// Working records.
        Records = "records",
        /// Each version of a record.
        RecordVersions = "record_versions",
        /// Reviews of proposals.
        Reviews = "reviews",
        /// Inbox messages.
        Messages = "messages",
        /// Runs of a role.
        Executions = "executions",
        /// The record versions that a model was given.
        Contexts = "contexts",
        /// Handovers from one context to another.
        Successions = "successions",
        /// Provider requests, responses and validations.
        Artifacts = "artifacts",
    }
}

const SUCCESSION_CONTEXTS: [&str; 2] = ["predecessor_context_id", "successor_context_id"];
const CONTEXT_CONTENT: &str = "record_version_ids";

impl Collection {
    /// The collection that a member such as `role_id` or `record_version_ids` points into.
    fn named_by(member: &str) -> Option<Self> {
        if SUCCESSION_CONTEXTS.contains(&member) {
            return Some(Self::Contexts);
        }
        let singular = member.strip_suffix("_id").or_else(|| member.strip_suffix("_ids"));
        Self::ALL.iter().copied().find(|collection| collection.as_str().strip_suffix('s') == singular)
    }
}

named_enum! {
    pub(in crate::export) enum Actor {
        Model = "model",
        Tool = "tool",
        Operator = "operator",
        System = "system",
    }
}

named_enum! {
    /// The types of event that the review pairs up.
    pub(in crate::export) enum Meaning {
        RequestStarted = "request.started",
        RequestCompleted = "request.completed",
        ToolIntent = "tool.intent",
        ToolOutcome = "tool.outcome",
        Halted = "orchestration.halted",
        Resumed = "orchestration.resumed",
    }
}

/// An identifier that should name an object of a collection.
pub(in crate::export) struct Link<'a> {
    pub(in crate::export) member: String,
    pub(in crate::export) collection: Collection,
    pub(in crate::export) id: Value<'a>,
}

fn links_in<'a>(object: Value<'a>) -> impl Iterator<Item = Link<'a>> {
    let members = object.members().filter_map(|(name, ids)| Some((name, Collection::named_by(&name.text())?, ids)));
    members.flat_map(|(name, collection, ids)| {
        let ids = ids.elements().chain(Some(ids).filter(|id| !id.is_array() && !id.is_null()));
        ids.map(move |id| Link { member: name.text().into_owned(), collection, id })
    })
}

impl<'a> Export<'a> {
    pub(in crate::export) fn request_id(&self) -> Option<Value<'a>> {
        self.whole.present("export_request_id")
    }

    /// The pointers of the collections that are not arrays, and so hold no item.
    pub(in crate::export) fn misshapen_collections(&self) -> impl Iterator<Item = String> {
        let pointers = Collection::ALL.iter().map(|collection| format!("/data/{collection}"));
        pointers.filter(|pointer| self.whole.pointer(pointer).is_some_and(|list| !list.is_array() && !list.is_null()))
    }

    pub(in crate::export) fn items(&self) -> impl Iterator<Item = Item<'a>> + use<'a> {
        let data = self.whole.get("data");
        Collection::ALL.iter().flat_map(move |&collection| {
            let values = data.and_then(|data| data.get(collection.as_str())).into_iter().flat_map(Value::elements);
            values.enumerate().map(move |(index, value)| Item { collection, index, value })
        })
    }
}

/// One object of a collection.
#[derive(Clone, Copy)]
pub(in crate::export) struct Item<'a> {
    pub(in crate::export) collection: Collection,
    index: usize,
    pub(in crate::export) value: Value<'a>,
}

impl<'a> Item<'a> {
    pub(in crate::export) fn path(self) -> String {
        format!("/data/{}/{}", self.collection, self.index)
    }

    pub(in crate::export) fn id(self) -> Option<Value<'a>> {
        self.value.present("id")
    }

    /// What describes the object without giving its content away: a role's name, or any other's kind.
    pub(in crate::export) fn label(self) -> Option<Value<'a>> {
        self.value.get(if self.collection == Collection::Roles { "name" } else { "kind" })
    }

    /// A context's record versions.
    pub(in crate::export) fn record_versions(self) -> impl Iterator<Item = Link<'a>> {
        links_in(self.value).filter(|link| link.member == CONTEXT_CONTENT)
    }

    /// A succession's predecessor and successor.
    pub(in crate::export) fn contexts(self) -> [Option<Value<'a>>; 2] {
        SUCCESSION_CONTEXTS.map(|name| self.value.present(name))
    }
}

/// One exported event.
#[derive(Clone, Copy)]
pub(in crate::export) struct Event<'a>(pub(in crate::export) Value<'a>);

/// What a tool intent or outcome says of its call.
pub(in crate::export) struct Call<'a> {
    pub(in crate::export) invocation_id: Option<Value<'a>>,
    pub(in crate::export) tool: Option<Value<'a>>,
    pub(in crate::export) authority_decision: Option<Value<'a>>,
    pub(in crate::export) principal: Option<Value<'a>>,
    pub(in crate::export) outcome: Option<Value<'a>>,
    pub(in crate::export) observation: Option<Value<'a>>,
}

impl Call<'_> {
    pub(in crate::export) fn was_observed(&self) -> bool {
        self.outcome.and_then(Value::as_str).is_some_and(|outcome| outcome == "observed")
    }

    pub(in crate::export) fn is_partial(&self) -> bool {
        self.observation.is_some_and(|observation| observation.as_str().as_deref() != Some("full"))
    }
}

impl<'a> Event<'a> {
    pub(in crate::export) fn path(index: usize) -> String {
        format!("{}/{index}", at::EVENTS)
    }

    pub(in crate::export) fn revision(self) -> Option<u64> {
        self.0.get("revision")?.as_u64()
    }

    /// Its type, actor, time and operator identity.
    pub(in crate::export) fn heading(self) -> [Option<Value<'a>>; 4] {
        ["type", "actor", "occurred_at", "operator_identity"].map(|name| self.0.present(name))
    }

    pub(in crate::export) fn meaning(self) -> Option<Meaning> {
        self.0.text("type")?.parse().ok()
    }

    pub(in crate::export) fn actor(self) -> Option<Actor> {
        self.0.text("actor")?.parse().ok()
    }

    pub(in crate::export) fn request_id(self) -> Option<Value<'a>> {
        self.0.present("operator_request_id")
    }

    pub(in crate::export) fn payload(self) -> Option<Value<'a>> {
        self.0.get("payload")
    }

    pub(in crate::export) fn links(self) -> impl Iterator<Item = Link<'a>> {
        self.payload().into_iter().flat_map(links_in)
    }

    pub(in crate::export) fn has_role(self) -> bool {
        self.in_payload("role_id").is_some()
    }

    pub(in crate::export) fn has_context(self) -> bool {
        self.in_payload("context_id").is_some()
    }

    pub(in crate::export) fn call(self) -> Call<'a> {
        Call {
            invocation_id: self.in_payload("invocation_id"),
            tool: self.in_payload("tool"),
            authority_decision: self.in_payload("authority_decision"),
            principal: self.in_payload("principal"),
            outcome: self.in_payload("outcome"),
            observation: self.in_payload("observation"),
        }
    }

    fn in_payload(self, name: &str) -> Option<Value<'a>> {
        self.payload()?.present(name)
    }
}

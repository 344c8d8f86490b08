//! The events and collections of an export, and the identifiers that join them.

use crate::export::layout::envelope::{Export, at};
use crate::json::value::Value;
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
    pub(crate) enum Actor {
        Model = "model",
        Tool = "tool",
        Operator = "operator",
        System = "system",
    }
}

named_enum! {
    /// The types of event that the review pairs up.
    pub(crate) enum Meaning {
        RequestStarted = "request.started",
        RequestCompleted = "request.completed",
        ToolIntent = "tool.intent",
        ToolOutcome = "tool.outcome",
        Halted = "orchestration.halted",
        Resumed = "orchestration.resumed",
    }
}

/// An identifier that should name an object of a collection.
pub(crate) struct ObjectId<'a> {
    pub(crate) member: String,
    pub(crate) collection: Collection,
    pub(crate) id: Value<'a>,
}

fn ids_in<'a>(object: Value<'a>) -> impl Iterator<Item = ObjectId<'a>> {
    let members = object.members().filter_map(|(name, ids)| Some((name, Collection::named_by(&name.text())?, ids)));
    members.flat_map(|(name, collection, ids)| {
        let ids = ids.elements().chain(Some(ids).filter(|id| !id.is_array() && !id.is_null()));
        ids.map(move |id| ObjectId { member: name.text().into_owned(), collection, id })
    })
}

impl<'a> Export<'a> {
    pub(crate) fn events(&self) -> impl ExactSizeIterator<Item = ExportedEvent<'a>> + use<'a> {
        self.events.elements().map(ExportedEvent)
    }

    pub(crate) fn request_id(&self) -> Option<Value<'a>> {
        self.whole.present("export_request_id")
    }

    /// The pointers of the collections that are not arrays, and so hold no object.
    pub(crate) fn misshapen_collections(&self) -> impl Iterator<Item = String> {
        let pointers = Collection::ALL.iter().map(|collection| format!("/data/{collection}"));
        pointers.filter(|pointer| self.whole.pointer(pointer).is_some_and(|list| !list.is_array() && !list.is_null()))
    }

    pub(crate) fn objects(&self) -> impl Iterator<Item = CollectionObject<'a>> + use<'a> {
        let data = self.whole.get("data");
        Collection::ALL.iter().flat_map(move |&collection| {
            let values = data.and_then(|data| data.get(collection.as_str())).into_iter().flat_map(Value::elements);
            values.enumerate().map(move |(index, value)| CollectionObject { collection, index, value })
        })
    }
}

/// One object of a collection.
#[derive(Clone, Copy)]
pub(crate) struct CollectionObject<'a> {
    pub(crate) collection: Collection,
    index: usize,
    pub(crate) value: Value<'a>,
}

impl<'a> CollectionObject<'a> {
    pub(crate) fn path(self) -> String {
        format!("/data/{}/{}", self.collection, self.index)
    }

    pub(crate) fn id(self) -> Option<Value<'a>> {
        self.value.present("id")
    }

    /// What describes the object without giving its content away: a role's name, or any other's kind.
    pub(crate) fn label(self) -> Option<Value<'a>> {
        self.value.get(if self.collection == Collection::Roles { "name" } else { "kind" })
    }

    /// A context's record versions.
    pub(crate) fn record_versions(self) -> impl Iterator<Item = ObjectId<'a>> {
        ids_in(self.value).filter(|named| named.member == CONTEXT_CONTENT)
    }

    /// A succession's predecessor and successor.
    pub(crate) fn contexts(self) -> [Option<Value<'a>>; 2] {
        SUCCESSION_CONTEXTS.map(|name| self.value.present(name))
    }
}

/// One exported event.
#[derive(Clone, Copy)]
pub(crate) struct ExportedEvent<'a>(pub(crate) Value<'a>);

/// What a tool intent or outcome says of its call.
pub(crate) struct StatedCall<'a> {
    pub(crate) invocation_id: Option<Value<'a>>,
    pub(crate) tool: Option<Value<'a>>,
    pub(crate) authority_decision: Option<Value<'a>>,
    pub(crate) principal: Option<Value<'a>>,
    pub(crate) outcome: Option<Value<'a>>,
    pub(crate) observation: Option<Value<'a>>,
}

impl StatedCall<'_> {
    pub(crate) fn was_observed(&self) -> bool {
        self.outcome.and_then(Value::as_str).is_some_and(|outcome| outcome == "observed")
    }

    pub(crate) fn is_partial(&self) -> bool {
        self.observation.is_some_and(|observation| observation.as_str().as_deref() != Some("full"))
    }
}

impl<'a> ExportedEvent<'a> {
    pub(crate) fn path(index: usize) -> String {
        format!("{}/{index}", at::EVENTS)
    }

    pub(crate) fn revision(self) -> Option<u64> {
        self.0.get("revision")?.as_u64()
    }

    /// Its type, actor, time and operator identity.
    pub(crate) fn heading(self) -> [Option<Value<'a>>; 4] {
        ["type", "actor", "occurred_at", "operator_identity"].map(|name| self.0.present(name))
    }

    pub(crate) fn meaning(self) -> Option<Meaning> {
        self.0.text("type")?.parse().ok()
    }

    pub(crate) fn actor(self) -> Option<Actor> {
        self.0.text("actor")?.parse().ok()
    }

    pub(crate) fn request_id(self) -> Option<Value<'a>> {
        self.0.present("operator_request_id")
    }

    pub(crate) fn payload(self) -> Option<Value<'a>> {
        self.0.get("payload")
    }

    pub(crate) fn named_objects(self) -> impl Iterator<Item = ObjectId<'a>> {
        self.payload().into_iter().flat_map(ids_in)
    }

    pub(crate) fn has_role(self) -> bool {
        self.in_payload("role_id").is_some()
    }

    pub(crate) fn has_context(self) -> bool {
        self.in_payload("context_id").is_some()
    }

    pub(crate) fn call(self) -> StatedCall<'a> {
        StatedCall {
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

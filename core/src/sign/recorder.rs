//! Writes an export: appends events to a chain, and seals an export of them.

use std::collections::BTreeMap;

use crate::crypto::algorithm::Algorithm;
use crate::crypto::digest::Digest;
use crate::error::Error;
use crate::export::layout::envelope::{BACKFILL, FORMAT, LIVE, entry_hash, sealed_message};
use crate::export::layout::workflow::{Actor, Collection, ExportedEvent};
use crate::export::options::{EarlierRoot, require_scope};
use crate::json::value::Value;
use crate::json::write::Object;
use crate::sign::body::{malformed, read_within, required_text};
use crate::sign::key::SigningKey;
use crate::time;

/// How deep an export holds an event or a collection's object.
const ENCLOSING_LEVELS: usize = 3;

/// Records one orchestration in memory, and seals exports of it.
///
/// The chain depends on nothing but the scope and the events, so recording the same events again rebuilds it.
///
/// ```
/// # use counterfoil::{*, sign::*};
/// # let key = SigningKey::ed25519("exports", &[7; 32]);
/// let (application, orchestration) = ("0b9f6c1e-5d0a-4c57-9a43-7e1f2a6d8c30", "6f2d8a94-31c7-4e0b-b5d6-c48e9a17f352");
/// let mut recorder = Recorder::new(application, orchestration, r#"{"excludes": []}"#)?;
/// recorder.append(r#"{"type": "note", "actor": "system", "occurred_at": "2026-10-05T09:00:00Z", "payload": {}}"#)?;
/// let export = recorder.seal(&key, "2026-10-05T09:01:00Z", None)?;
///
/// let trusted = Keys::parse(key.public_key_pem())?;
/// assert!(verify_export_offline(export, &trusted, application, orchestration, &ExportOptions::default())?.valid);
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Recorder {
    application_id: String,
    orchestration_id: String,
    recording_boundary: String,
    events: List,
    entries: List,
    collections: BTreeMap<Collection, List>,
    revision: u64,
    root: Option<Digest>,
}

/// A canonical JSON array that stays closed as it grows.
#[derive(Debug, Clone, Default)]
struct List(String);

impl List {
    fn push(&mut self, json: &str) {
        let separator = if self.0.pop().is_some() { "," } else { "[" };
        self.0.extend([separator, json, "]"]);
    }
}

impl Recorder {
    /// Starts an orchestration. The ids are UUIDs, and `recording_boundary` is JSON that says what is not recorded.
    pub fn new(
        application_id: &str,
        orchestration_id: &str,
        recording_boundary: impl AsRef<[u8]>,
    ) -> Result<Self, Error> {
        require_scope(application_id, orchestration_id)?;
        Ok(Self {
            application_id: application_id.to_owned(),
            orchestration_id: orchestration_id.to_owned(),
            recording_boundary: read_within(recording_boundary.as_ref(), 1, |boundary| Ok(boundary.to_text()))?,
            events: List::default(),
            entries: List::default(),
            collections: BTreeMap::new(),
            revision: 0,
            root: None,
        })
    }

    /// Records an event as it happens, and gives its revision. It needs `type`, `actor`, `occurred_at` and `payload`.
    pub fn append(&mut self, event: impl AsRef<[u8]>) -> Result<u64, Error> {
        read_within(event.as_ref(), ENCLOSING_LEVELS, |event| self.capture(event, LIVE))
    }

    /// Records an event from before the chain existed, marked so that no reviewer takes the chain to vouch for it.
    pub fn backfill(&mut self, event: impl AsRef<[u8]>) -> Result<u64, Error> {
        read_within(event.as_ref(), ENCLOSING_LEVELS, |event| self.capture(event, BACKFILL))
    }

    /// Adds an object, which needs an `id`, for events to refer to. The seal covers it; the chain does not.
    pub fn insert(&mut self, collection: Collection, object: impl AsRef<[u8]>) -> Result<(), Error> {
        read_within(object.as_ref(), ENCLOSING_LEVELS, |object| {
            required_text(object, "id")?;
            self.collections.entry(collection).or_default().push(&object.to_text());
            Ok(())
        })
    }

    /// The chain's head, for a reviewer to keep. `None` before the first event.
    pub fn root(&self) -> Option<EarlierRoot> {
        self.root.map(|root| EarlierRoot { revision: self.revision, hash: root.to_string() })
    }

    /// An export of everything so far, as canonical JSON, under an Ed25519 key. Recording can go on afterwards.
    pub fn seal(&self, key: &SigningKey, exported_at: &str, export_request_id: Option<&str>) -> Result<String, Error> {
        if key.algorithm() != Algorithm::Ed25519 {
            return Err(Error::InvalidKey("an export is sealed with an Ed25519 key".into()));
        }
        if time::parse(exported_at).is_none() {
            return Err(Error::InvalidOption(format!("{exported_at:?} is not a time with its offset")));
        }
        let root = self.root.ok_or_else(|| Error::InvalidOption("an export needs at least one event".into()))?;
        let root = root.to_string();
        let mut data = Object::default().with_canonical("events", &self.events.0);
        for (collection, objects) in &self.collections {
            data = data.with_canonical(collection.as_str(), &objects.0);
        }
        let chain = Object::default().with_canonical("entries", &self.entries.0).with_string("root", &root);
        let mut content = Object::default()
            .with_string("format", FORMAT)
            .with_string("application_id", &self.application_id)
            .with_string("orchestration_id", &self.orchestration_id)
            .with_canonical("through_revision", self.revision.to_string())
            .with_string("exported_at", exported_at)
            .with_canonical("recording_boundary", &self.recording_boundary)
            .with_canonical("data", data.to_text())
            .with_canonical("chain", chain.to_text());
        if let Some(id) = export_request_id {
            content = content.with_string("export_request_id", id);
        }
        let (digest, key_id) = (content.hash().labelled(), key.fingerprint());
        // The message is far shorter than those that a key signs by commitment.
        let seal = Object::default()
            .with_string("algorithm", key.algorithm().as_str())
            .with_string("key_id", &key_id)
            .with_string("content_digest", &digest)
            .with_string("signature", &key.sign(&sealed_message(&digest, &root, &key_id))?);
        Ok(content.with_canonical("seal", seal.to_text()).to_text())
    }

    fn capture(&mut self, event: Value<'_>, capture: &str) -> Result<u64, Error> {
        let revision = self.revision + 1;
        required_text(event, "type")?;
        required_text(event, "occurred_at")?;
        required_text(event, "actor")?.parse::<Actor>().map_err(|fault| malformed("actor", &fault.to_string()))?;
        if !ExportedEvent(event).payload().is_some_and(Value::is_object) {
            return Err(malformed("payload", "an event's payload is an object"));
        }
        if event.get("revision").is_some_and(|stated| stated.as_u64() != Some(revision)) {
            return Err(malformed("revision", &format!("the next revision is {revision}")));
        }
        let source = Object::select(event, |_| true).with_canonical("revision", revision.to_string()).to_text();
        let entry = Object::default()
            .with_canonical("revision", revision.to_string())
            .with_string("capture", capture)
            .with_string("source", &source)
            .with_canonical("previous_hash", self.root.map_or("null".to_owned(), |root| format!("\"{root}\"")));
        let hash = entry_hash(entry.clone(), &self.application_id, &self.orchestration_id);
        self.entries.push(&entry.with_string("hash", &hash.to_string()).to_text());
        self.events.push(&source);
        (self.revision, self.root) = (revision, Some(hash));
        Ok(revision)
    }
}

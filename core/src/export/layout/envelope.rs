//! An export's scope, chain and seal.

use std::borrow::Cow;

use crate::code::Code;
use crate::crypto::algorithm::Algorithm;
use crate::crypto::digest::Digest;
use crate::finding::Finding;
use crate::json::string::quoted;
use crate::json::value::Value;
use crate::json::write::Object;

pub(crate) const FORMAT: &str = "orchestration-export/1";
pub(crate) const LIVE: &str = "live";
pub(crate) const BACKFILL: &str = "legacy_backfill";

/// JSON Pointers to the parts of an export.
pub(crate) mod at {
    pub(crate) const APPLICATION: &str = "/application_id";
    pub(crate) const ORCHESTRATION: &str = "/orchestration_id";
    pub(crate) const EVENTS: &str = "/data/events";
    pub(crate) const ENTRIES: &str = "/chain/entries";
    pub(crate) const ROOT: &str = "/chain/root";
    pub(crate) const DIGEST: &str = "/seal/content_digest";
    pub(crate) const KEY_ID: &str = "/seal/key_id";
    pub(crate) const SIGNATURE: &str = "/seal/signature";
}

/// An export whose envelope is in order. Nothing here has been verified.
pub(crate) struct Export<'a> {
    pub(super) whole: Value<'a>,
    pub(crate) application_id: Cow<'a, str>,
    pub(crate) orchestration_id: Cow<'a, str>,
    pub(crate) through_revision: u64,
    pub(crate) exported_at: Cow<'a, str>,
    pub(crate) recording_boundary: Value<'a>,
    pub(super) events: Value<'a>,
    entries: Value<'a>,
    pub(crate) root: Cow<'a, str>,
    pub(crate) seal: Seal<'a>,
}

pub(crate) struct Seal<'a> {
    pub(crate) key_id: Cow<'a, str>,
    pub(crate) content_digest: Cow<'a, str>,
    pub(crate) signature: Cow<'a, str>,
}

impl<'a> Export<'a> {
    pub(crate) fn read(whole: Value<'a>) -> Result<Self, Finding> {
        if whole.text("format").as_deref() != Some(FORMAT) {
            let message = format!(
                "this is not an export in the layout {FORMAT}, the only one that is read, so nothing is known of it. \
                 CarryFrame's own layout is unpublished; for a Parmana record, use `counterfoil verify`."
            );
            return Err(Finding::error(Code::UnknownFormat, "", message));
        }
        if let Some(flaw) = whole.flaw() {
            return Err(flaw);
        }
        let array = |pointer| need(whole, pointer, "an array", |value| value.is_array().then_some(value));
        Ok(Self {
            whole,
            application_id: need_text(whole, at::APPLICATION)?,
            orchestration_id: need_text(whole, at::ORCHESTRATION)?,
            through_revision: need(whole, "/through_revision", "a whole number of 1 or more", |value| {
                value.as_u64().filter(|&revision| revision > 0)
            })?,
            exported_at: need_text(whole, "/exported_at")?,
            recording_boundary: need(whole, "/recording_boundary", "some JSON", Some)?,
            events: array(at::EVENTS)?,
            entries: array(at::ENTRIES)?,
            root: need_text(whole, at::ROOT)?,
            seal: Seal::read(whole)?,
        })
    }

    pub(crate) fn entries(&self) -> impl ExactSizeIterator<Item = RecordedEntry<'a>> + use<'a> {
        self.entries.elements().map(RecordedEntry)
    }

    /// What the seal's `content_digest` should be.
    pub(crate) fn fresh_digest(&self) -> String {
        Object::select(self.whole, |name| !name.is_in(&["seal"])).hash().labelled()
    }

    /// What the seal's signature is over.
    pub(crate) fn sealed_message(&self) -> String {
        sealed_message(&self.seal.content_digest, &self.root, &self.seal.key_id)
    }

    /// What an entry's `hash` should be.
    pub(crate) fn fresh_hash(&self, entry: RecordedEntry<'_>) -> Digest {
        let hashed = Object::select(entry.0, |name| name.is_in(&["revision", "capture", "source", "previous_hash"]));
        entry_hash(hashed, &self.application_id, &self.orchestration_id)
    }
}

pub(crate) fn sealed_message(content_digest: &str, event_root: &str, key_id: &str) -> String {
    let content = Object::default().with_string("format", FORMAT).with_string("content_digest", content_digest);
    content.with_string("event_root", event_root).with_string("key_id", key_id).to_text()
}

/// The hash of an entry's revision, capture, source and link, bound to one orchestration.
pub(crate) fn entry_hash(entry: Object<'_>, application_id: &str, orchestration_id: &str) -> Digest {
    entry.with_string("application_id", application_id).with_string("orchestration_id", orchestration_id).hash()
}

impl<'a> Seal<'a> {
    fn read(whole: Value<'a>) -> Result<Self, Finding> {
        let Some(seal) = whole.present("seal") else {
            let message = "there is no seal. The export was never signed, or its seal was removed.";
            return Err(Finding::error(Code::Unsigned, "/seal", message));
        };
        let known = ["algorithm", "key_id", "content_digest", "signature"];
        if let Some((name, _)) = seal.members().find(|(name, _)| !name.is_in(&known)) {
            let message = "the seal has a member that no signature covers. It was added after signing.";
            return Err(Finding::error(Code::MalformedRecord, name.pointer_from("/seal"), message));
        }
        let algorithm = need_text(whole, "/seal/algorithm")?;
        if algorithm != Algorithm::Ed25519.as_str() {
            let message = format!("the algorithm {} is not supported: a seal is ed25519.", quoted(&algorithm));
            return Err(Finding::error(Code::UnsupportedAlgorithm, "/seal/algorithm", message));
        }
        Ok(Self {
            key_id: need_text(whole, at::KEY_ID)?,
            content_digest: need_text(whole, at::DIGEST)?,
            signature: need_text(whole, at::SIGNATURE)?,
        })
    }
}

fn need<'a, T>(
    whole: Value<'a>,
    pointer: &str,
    what: &str,
    read: impl FnOnce(Value<'a>) -> Option<T>,
) -> Result<T, Finding> {
    whole.pointer(pointer).and_then(read).ok_or_else(|| {
        Finding::error(Code::MalformedRecord, pointer, format!("every export has {what} here, but this one does not."))
    })
}

fn need_text<'a>(whole: Value<'a>, pointer: &str) -> Result<Cow<'a, str>, Finding> {
    need(whole, pointer, "a string", Value::as_str)
}

/// One entry of the chain.
#[derive(Clone, Copy)]
pub(crate) struct RecordedEntry<'a>(Value<'a>);

impl<'a> RecordedEntry<'a> {
    pub(crate) fn revision(self) -> Option<u64> {
        self.0.get("revision")?.as_u64()
    }

    /// `None` when the capture is of neither kind.
    pub(crate) fn is_backfilled(self) -> Option<bool> {
        match self.0.text("capture")?.as_ref() {
            LIVE => Some(false),
            BACKFILL => Some(true),
            _ => None,
        }
    }

    /// The event's JSON text, as it was recorded.
    pub(crate) fn source(self) -> Option<String> {
        self.0.get("source")?.embedded_json()
    }

    pub(crate) fn hash(self) -> Option<Digest> {
        Digest::from_hex(&self.0.text("hash")?)
    }

    /// Whether this entry names that one as its predecessor, or says that it has none.
    pub(crate) fn follows(self, predecessor: Option<Self>) -> bool {
        self.0.get("previous_hash").is_some_and(|link| match predecessor {
            Some(predecessor) => link.is_string() && predecessor.0.get("hash") == Some(link),
            None => link.is_null(),
        })
    }
}

//! What travels beside a request, and the arguments that are made of it.

use std::borrow::Cow;
use std::sync::Arc;

use crate::binding::calls::input_name;
use crate::binding::given::Given;
use crate::binding::host::failure::Failure;
use crate::binding::host::request::{DocumentAt, Evidence, HandleAt, KeySource, Member, MemberText, Options};
use crate::binding::key_set::{KeyMember, KeySet, KeyText};
use crate::binding::settings::Call;
use crate::binding::value::Value;
use crate::input::named::Input;
use crate::ledger::transactions::Ledger;
use crate::verifier::Verifier;

/// Something loaded, which the host keeps for later calls. Clones share it.
#[derive(Debug, Clone)]
pub enum Handle {
    /// A set of keys.
    Keys(KeySet),
    /// A verifier.
    Verifier(Arc<Verifier>),
    /// A ledger.
    Ledger(Arc<Ledger>),
}

pub(super) struct Attached<'a> {
    pub(super) documents: Vec<Cow<'a, [u8]>>,
    pub(super) handles: &'a [Handle],
}

impl<'a> Attached<'a> {
    pub(super) fn bytes(&self, at: DocumentAt) -> Result<&[u8], Failure> {
        self.documents.get(at.0).map(AsRef::as_ref).ok_or_else(missing_document)
    }

    /// A request names each document once, so one that the host has given away needs no copy.
    fn take(&mut self, at: DocumentAt) -> Result<Vec<u8>, Failure> {
        self.documents.get_mut(at.0).map(|document| std::mem::take(document).into_owned()).ok_or_else(missing_document)
    }

    pub(super) fn text(&self, at: DocumentAt) -> Result<&str, Failure> {
        std::str::from_utf8(self.bytes(at)?).map_err(Failure::bug)
    }

    pub(super) fn contents(&self, items: &[Evidence]) -> Result<Vec<&[u8]>, Failure> {
        items.iter().map(|item| self.bytes(item.data)).collect()
    }

    /// The inputs of an audit.
    pub(super) fn inputs(&self, files: Vec<Evidence>) -> Result<Vec<Input<'_>>, Failure> {
        let input = |(position, file): (usize, Evidence)| {
            Ok(Input::new(input_name(position, file.name), self.bytes(file.data)?))
        };
        files.into_iter().enumerate().map(input).collect()
    }

    pub(super) fn verifier(&self, at: HandleAt) -> Result<&'a Verifier, Failure> {
        match self.handles.get(at.0) {
            Some(Handle::Verifier(verifier)) => Ok(verifier),
            _ => Err(Failure::bug("a verifier is missing")),
        }
    }

    pub(super) fn ledger(&self, at: HandleAt) -> Result<&'a Ledger, Failure> {
        match self.handles.get(at.0) {
            Some(Handle::Ledger(ledger)) => Ok(ledger),
            _ => Err(Failure::bug("a ledger is missing")),
        }
    }

    pub(super) fn keys(&self, source: KeySource) -> Result<KeySet, Failure> {
        Ok(match source {
            KeySource::File(file) => KeySet::from_file(self.bytes(file)?)?,
            KeySource::TrustFile(file) => KeySet::from_trust_file(self.bytes(file)?)?,
            KeySource::Ids(members) => KeySet::from_ids(&self.members(&members)?)?,
            KeySource::Mapping(members) => KeySet::from_mapping(&self.members(&members)?)?,
            KeySource::Loaded(at) => match self.handles.get(at.0) {
                Some(Handle::Keys(keys)) => keys.clone(),
                _ => return Err(Failure::bug("a set of keys is missing")),
            },
        })
    }

    fn members<'m>(&'m self, members: &'m [Member]) -> Result<Vec<KeyMember<'m>>, Failure> {
        let text = |text: &MemberText| match *text {
            MemberText::Text(at) => self.text(at).map(KeyText::Text),
            MemberText::Bytes(at) => self.bytes(at).map(KeyText::Bytes),
        };
        let mut lent = Vec::new();
        for Member { name, texts, is_list } in members {
            lent.push(KeyMember { name, texts: texts.iter().map(text).collect::<Result<_, _>>()?, is_list: *is_list });
        }
        Ok(lent)
    }

    pub(super) fn options(&mut self, call: Call, options: Options) -> Result<Given, Failure> {
        let mut given = Given::default();
        for (name, value) in options {
            given.push(call, &name, self.resolve(value)?)?;
        }
        Ok(given)
    }

    /// Puts bytes and keys in the place of whatever stood for them.
    fn resolve(&mut self, value: Value<DocumentAt, KeySource>) -> Result<Value, Failure> {
        Ok(match value {
            Value::Flag(flag) => Value::Flag(flag),
            Value::Count(count) => Value::Count(count),
            Value::Text(text) => Value::Text(text),
            Value::Texts(texts) => Value::Texts(texts),
            Value::Bytes(document) => Value::Bytes(self.take(document)?),
            Value::Files(files) => {
                Value::Files(files.into_iter().map(|file| self.take(file)).collect::<Result<_, _>>()?)
            }
            Value::Expect(kind, values) => Value::Expect(kind, values),
            Value::Approvers(approvers) => {
                let resolve = |(id, source)| Ok((id, self.keys(source)?));
                Value::Approvers(approvers.into_iter().map(resolve).collect::<Result<_, Failure>>()?)
            }
            Value::Policies(policies) => {
                let resolve = |(name, version, content)| Ok((name, version, self.take(content)?));
                Value::Policies(policies.into_iter().map(resolve).collect::<Result<_, Failure>>()?)
            }
            Value::Root(root) => Value::Root(root),
        })
    }
}

fn missing_document() -> Failure {
    Failure::bug("a document is missing")
}

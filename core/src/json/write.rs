//! Canonical bytes of a value, or of an object put together from parts.

use std::borrow::Cow;

use crate::crypto::digest::{Digest, Hasher};
use crate::json::string;
use crate::json::value::{Member, Name, Node, Tag, Value};

/// Somewhere to put canonical text.
trait Sink {
    fn put(&mut self, text: &str);
}

impl Sink for String {
    #[inline]
    fn put(&mut self, text: &str) {
        self.push_str(text);
    }
}

impl Sink for Hasher {
    #[inline]
    fn put(&mut self, text: &str) {
        self.update(text.as_bytes());
    }
}

/// The children of an open container that are still to be written.
enum Rest<'a> {
    Elements(&'a [Node]),
    Members(&'a [Member]),
}

impl Value<'_> {
    pub(crate) fn to_text(self) -> String {
        let mut text = String::new();
        self.write(&mut text);
        text
    }

    /// The SHA-256 of the canonical bytes, which are never held whole.
    pub(crate) fn hash(self) -> Digest {
        let mut hasher = Hasher::default();
        self.write(&mut hasher);
        hasher.finish()
    }

    fn write(self, out: &mut impl Sink) {
        let mut open: Vec<Rest<'_>> = Vec::new();
        let mut node = self.node;
        loop {
            let mut is_first = true;
            match node.tag {
                Tag::Array => {
                    out.put("[");
                    open.push(Rest::Elements(self.with(node).element_nodes()));
                }
                Tag::Object => {
                    out.put("{");
                    open.push(Rest::Members(self.with(node).member_nodes()));
                }
                _ => {
                    out.put(self.document.scalar(node));
                    is_first = false;
                }
            }
            node = loop {
                let Some(rest) = open.last_mut() else { return };
                let (key, next) = match *rest {
                    Rest::Elements([next, later @ ..]) => {
                        *rest = Rest::Elements(later);
                        (None, *next)
                    }
                    Rest::Members([next, later @ ..]) => {
                        *rest = Rest::Members(later);
                        (Some(next.key), next.value)
                    }
                    _ => {
                        out.put(if matches!(open.pop(), Some(Rest::Members(_))) { "}" } else { "]" });
                        is_first = false;
                        continue;
                    }
                };
                if !is_first {
                    out.put(",");
                }
                let Some(key) = key else { break next };
                if let Some(member) = self.document.member_as_written(key, next) {
                    out.put(member);
                    is_first = false;
                    continue;
                }
                out.put(self.document.scalar(key));
                out.put(":");
                break next;
            };
        }
    }
}

impl PartialEq for Value<'_> {
    fn eq(&self, other: &Self) -> bool {
        match self.node.tag {
            _ if self.node.tag != other.node.tag => false,
            Tag::Array | Tag::Object => self.to_text() == other.to_text(),
            _ => self.document.scalar(self.node) == other.document.scalar(other.node),
        }
    }
}

#[derive(Clone)]
enum Part<'a> {
    Parsed(Value<'a>),
    Canonical(Cow<'a, str>),
}

/// An object made of parsed values and canonical text. Setting a name twice keeps the later value.
#[derive(Clone, Default)]
pub(crate) struct Object<'a> {
    /// In canonical order, by canonical spelling.
    members: Vec<(Cow<'a, str>, Part<'a>)>,
    expected_bytes: usize,
}

impl<'a> Object<'a> {
    /// The members of `source` that `keep` accepts.
    pub(crate) fn select(source: Value<'a>, keep: impl Fn(Name<'_>) -> bool) -> Self {
        let mut members = Vec::with_capacity(source.members().len());
        let kept = source.members().filter(|&(name, _)| keep(name));
        members.extend(kept.map(|(name, value)| (Cow::Borrowed(name.0), Part::Parsed(value))));
        Self { members, expected_bytes: source.document.text_bytes().min(16 << 10) }
    }

    /// Sets a member, unless `value` is `None`.
    pub(crate) fn with(self, name: &'a str, value: impl Into<Option<Value<'a>>>) -> Self {
        match value.into() {
            Some(value) => self.set(name, Part::Parsed(value)),
            None => self,
        }
    }

    /// Sets a member to JSON that is canonical already.
    pub(crate) fn with_canonical(self, name: &'a str, json: impl Into<Cow<'a, str>>) -> Self {
        self.set(name, Part::Canonical(json.into()))
    }

    pub(crate) fn with_string(self, name: &'a str, text: &str) -> Self {
        self.with_canonical(name, format!("\"{}\"", string::escape(text)))
    }

    fn set(mut self, name: &'a str, part: Part<'a>) -> Self {
        let name = string::escape(name);
        match self.members.binary_search_by(|(existing, _)| string::key_order(existing, &name)) {
            Ok(index) => self.members[index].1 = part,
            Err(index) => self.members.insert(index, (name, part)),
        }
        self
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.members.is_empty()
    }

    pub(crate) fn to_text(&self) -> String {
        let mut text = String::with_capacity(self.expected_bytes);
        self.write(&mut text);
        text
    }

    /// The SHA-256 of the canonical bytes, which are never held whole.
    pub(crate) fn hash(&self) -> Digest {
        let mut hasher = Hasher::default();
        self.write(&mut hasher);
        hasher.finish()
    }

    fn write(&self, out: &mut impl Sink) {
        out.put("{");
        for (index, (name, part)) in self.members.iter().enumerate() {
            out.put(if index == 0 { "\"" } else { ",\"" });
            out.put(name);
            out.put("\":");
            match part {
                Part::Parsed(value) => value.write(out),
                Part::Canonical(json) => out.put(json),
            }
        }
        out.put("}");
    }
}

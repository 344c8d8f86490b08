//! A parsed document, and cheap handles to the values in it.

use std::borrow::Cow;

use crate::code::Code;
use crate::finding::Finding;
use crate::json::pointer::pointer_to;
use crate::json::string;

/// The positions that a chain may have: from 1, and with room to count on.
pub(crate) const POSITIONS: std::ops::Range<u64> = 1..1 << 53;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Tag {
    Null,
    Boolean,
    Number,
    String,
    Array,
    Object,
}

/// Valid JSON that readers disagree on, so that one of them would see a value that was never signed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Flaw {
    None,
    RepeatedKey,
    AmbiguousNumber,
    Inside,
}

/// A scalar's span of canonical text, or a container's span of children.
#[derive(Debug, Clone, Copy)]
pub(super) struct Node {
    start: u32,
    len: u32,
    pub(super) tag: Tag,
    pub(super) flaw: Flaw,
    respelled: bool,
    /// Of a member's name, the byte before its closing quote.
    pub(super) last_byte: u8,
}

impl Node {
    pub(super) const NULL: Self = Self::new(Tag::Null, 0, 0);

    pub(super) const fn new(tag: Tag, start: usize, len: usize) -> Self {
        Self { start: start as u32, len: len as u32, tag, flaw: Flaw::None, respelled: false, last_byte: 0 }
    }

    fn span(self) -> std::ops::Range<usize> {
        self.start as usize..self.start as usize + self.len as usize
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Member {
    pub(super) key: Node,
    pub(super) value: Node,
}

/// Parsed JSON. Each container's children are adjacent, and an object's are in canonical order.
#[derive(Debug)]
pub(crate) struct Document<'a> {
    pub(super) text: &'a str,
    /// The canonical text of the scalars that `text` spells another way.
    pub(super) respelled: String,
    pub(super) elements: Vec<Node>,
    pub(super) members: Vec<Member>,
    pub(super) root: Node,
}

impl<'a> Document<'a> {
    pub(super) fn empty(text: &'a str) -> Self {
        // Room for a typical record's members, so that it is parsed without reallocating.
        let members = Vec::with_capacity((text.len() / 24).min(1024));
        Self { text, respelled: String::new(), elements: Vec::new(), members, root: Node::NULL }
    }

    /// For a document that has no text of its own, and so spells every scalar anew.
    pub(super) fn with_room(bytes: usize) -> Self {
        Self { respelled: String::with_capacity(bytes), members: Vec::with_capacity(bytes / 24), ..Self::empty("") }
    }

    /// About the length of its canonical text.
    pub(crate) fn text_bytes(&self) -> usize {
        self.text.len().max(self.respelled.len())
    }

    pub(crate) fn root(&self) -> Value<'_> {
        Value { document: self, node: self.root }
    }

    #[inline]
    pub(super) fn respell(&mut self, tag: Tag, write: impl FnOnce(&mut String)) -> Node {
        let start = self.respelled.len();
        write(&mut self.respelled);
        Node { respelled: true, ..Node::new(tag, start, self.respelled.len() - start) }
    }

    /// A scalar's canonical text.
    #[inline]
    pub(super) fn scalar(&self, node: Node) -> &str {
        &(if node.respelled { &self.respelled } else { self.text })[node.span()]
    }

    /// A member whose value is a scalar, if all of it stands together in canonical text, so that one copy writes it.
    #[inline]
    pub(super) fn member_as_written(&self, key: Node, value: Node) -> Option<&str> {
        let is_scalar = !matches!(value.tag, Tag::Array | Tag::Object);
        let is_one_piece = key.respelled == value.respelled && key.span().end + 1 == value.span().start;
        (is_scalar && is_one_piece).then(|| self.scalar(Node { len: key.len + 1 + value.len, ..key }))
    }

    /// A string's canonical text without its quotes.
    #[inline]
    pub(super) fn body(&self, node: Node) -> &str {
        self.scalar(Node { start: node.start + 1, len: node.len - 2, ..node })
    }
}

/// A member's name, in its canonical spelling.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Name<'a>(pub(super) &'a str);

impl<'a> Name<'a> {
    /// Whether this is one of `names`, none of which may need escaping.
    pub(crate) fn is_in(self, names: &[&str]) -> bool {
        names.contains(&self.0)
    }

    pub(crate) fn text(self) -> Cow<'a, str> {
        string::unescape(self.0)
    }

    pub(crate) fn pointer_from(self, parent: &str) -> String {
        pointer_to(parent, &self.text())
    }
}

/// One value of a [`Document`]. Two values are equal when their canonical bytes are.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Value<'a> {
    pub(super) document: &'a Document<'a>,
    pub(super) node: Node,
}

impl<'a> Value<'a> {
    pub(super) fn with(self, node: Node) -> Self {
        Self { node, ..self }
    }

    pub(crate) fn is_null(self) -> bool {
        self.node.tag == Tag::Null
    }

    pub(crate) fn is_object(self) -> bool {
        self.node.tag == Tag::Object
    }

    pub(crate) fn is_array(self) -> bool {
        self.node.tag == Tag::Array
    }

    pub(crate) fn is_string(self) -> bool {
        self.node.tag == Tag::String
    }

    /// A string's text. A lone surrogate becomes U+FFFD, so compare values, not texts, where identity matters.
    pub(crate) fn as_str(self) -> Option<Cow<'a, str>> {
        self.is_string().then(|| string::unescape(self.document.body(self.node)))
    }

    /// A string's text, to be parsed as JSON in its turn. A lone surrogate becomes an escape, which means the same.
    #[cfg(feature = "export")]
    pub(crate) fn embedded_json(self) -> Option<String> {
        self.is_string().then(|| string::unescape_json(self.document.body(self.node)))
    }

    /// A string's text as JavaScript holds it, lone surrogates included.
    pub(crate) fn as_utf16(self) -> Option<Vec<u16>> {
        self.is_string().then(|| string::units(self.document.body(self.node)).collect())
    }

    /// Whether this is a number such as `1e999`, which is written as `null`.
    pub(crate) fn has_overflowed(self) -> bool {
        self.node.tag == Tag::Number && self.document.scalar(self.node) == "null"
    }

    pub(crate) fn as_bool(self) -> Option<bool> {
        (self.node.tag == Tag::Boolean).then(|| self.document.scalar(self.node) == "true")
    }

    pub(crate) fn as_u64(self) -> Option<u64> {
        (self.node.tag == Tag::Number).then(|| self.document.scalar(self.node).parse().ok())?
    }

    pub(crate) fn as_f64(self) -> Option<f64> {
        (self.node.tag == Tag::Number).then(|| self.document.scalar(self.node).parse().ok())?
    }

    pub(crate) fn as_position(self) -> Option<u64> {
        self.as_u64().filter(|position| POSITIONS.contains(position))
    }

    pub(super) fn element_nodes(self) -> &'a [Node] {
        if self.is_array() { &self.document.elements[self.node.span()] } else { &[] }
    }

    pub(super) fn member_nodes(self) -> &'a [Member] {
        if self.is_object() { &self.document.members[self.node.span()] } else { &[] }
    }

    /// An array's elements; none for any other value.
    pub(crate) fn elements(self) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
        self.element_nodes().iter().map(move |&node| self.with(node))
    }

    /// An object's members in canonical order; none for any other value.
    pub(crate) fn members(self) -> impl ExactSizeIterator<Item = (Name<'a>, Self)> + Clone {
        self.member_nodes().iter().map(move |member| (Name(self.document.body(member.key)), self.with(member.value)))
    }

    /// The members of this object and of every object inside it, in no useful order.
    pub(crate) fn all_members(self) -> impl Iterator<Item = (Name<'a>, Self)> {
        let mut pending = vec![self];
        let containers = std::iter::from_fn(move || {
            let container = pending.pop()?;
            let children = container.elements().chain(container.members().map(|(_, value)| value));
            pending.extend(children.filter(|child| child.is_object() || child.is_array()));
            Some(container)
        });
        containers.flat_map(Self::members)
    }

    /// An object's member, even if it is `null`. The name is one of ours, which needs no escaping.
    #[inline]
    pub(crate) fn get(self, name: &str) -> Option<Self> {
        debug_assert!(string::escape(name) == name);
        self.get_named(Name(name))
    }

    /// [`Value::get`] for a name that comes from a user or from evidence.
    pub(crate) fn get_any(self, name: &str) -> Option<Self> {
        self.get_named(Name(&string::escape(name)))
    }

    pub(crate) fn get_named(self, Name(name): Name<'_>) -> Option<Self> {
        let members = self.member_nodes();
        let body = |member: &Member| self.document.body(member.key);
        // Comparing lengths and last bytes beats a binary search on objects of the usual size.
        let found = if members.len() <= 32 {
            let outline = (name.len() + 2, name.bytes().last().unwrap_or(b'"'));
            members
                .iter()
                .find(|member| (member.key.len as usize, member.key.last_byte) == outline && body(member) == name)
        } else {
            members.get(members.binary_search_by(|member| string::key_order(body(member), name)).ok()?)
        };
        found.map(|member| self.with(member.value))
    }

    /// The value at a JSON Pointer, even if it is `null`.
    pub(crate) fn pointer(self, pointer: &str) -> Option<Self> {
        if pointer.is_empty() {
            return Some(self);
        }
        let is_plain = !string::has_special(pointer) && !pointer.contains('~');
        // On text this short, a set of characters is found sooner than one character is.
        pointer.strip_prefix('/')?.split(['/']).try_fold(self, |value, token| match value.node.tag {
            Tag::Array => value.elements().nth(string::array_index(token)? as usize),
            _ if is_plain => value.get_named(Name(token)),
            _ => value.get_any(&token.replace("~1", "/").replace("~0", "~")),
        })
    }

    /// An object's member, unless it is `null`.
    pub(crate) fn present(self, name: &str) -> Option<Self> {
        self.get(name).filter(|value| !value.is_null())
    }

    /// The text of a member that is a string.
    pub(crate) fn text(self, name: &str) -> Option<Cow<'a, str>> {
        self.get(name)?.as_str()
    }

    /// The text of the string at a JSON Pointer.
    pub(crate) fn string_at(self, pointer: &str) -> Option<String> {
        self.pointer(pointer)?.as_str().map(Cow::into_owned)
    }

    /// The first repeated key or ambiguous number in this value.
    pub(crate) fn flaw(self) -> Option<Finding> {
        let (mut value, mut path) = (self, String::new());
        while value.node.flaw == Flaw::Inside {
            let is_flawed = |child: Self| child.node.flaw != Flaw::None;
            let child = if value.is_object() {
                let (name, child) = value.members().find(|&(_, child)| is_flawed(child))?;
                path.push_str(&name.pointer_from(""));
                child
            } else {
                let (index, child) = value.elements().enumerate().find(|&(_, child)| is_flawed(child))?;
                path.push_str(&format!("/{index}"));
                child
            };
            value = child;
        }
        let (code, message) = match value.node.flaw {
            Flaw::None | Flaw::Inside => return None,
            Flaw::RepeatedKey => (
                Code::DuplicateKey,
                "a member is named twice, so two readers may see different values. No signer writes that.",
            ),
            Flaw::AmbiguousNumber => (
                Code::AmbiguousNumber,
                "a number is too long or too large for the signer's floating point, so an exact reader would see a \
                 value that was never signed. It was edited, or rewritten by another program.",
            ),
        };
        Some(Finding::error(code, path, message))
    }
}

//! The children of containers that are still open, and their move into a document when one closes.

use crate::json::string;
use crate::json::value::{Document, Flaw, Member, Node, Tag};

/// The children of all open containers, those of the innermost last.
pub(super) struct Pending {
    pub(super) elements: Vec<Node>,
    /// Each with the `order_prefix` of its key.
    pub(super) members: Vec<(u64, Member)>,
}

impl Pending {
    pub(super) fn new() -> Self {
        Self { elements: Vec::new(), members: Vec::with_capacity(64) }
    }

    #[inline]
    pub(super) fn push_member(&mut self, document: &Document<'_>, mut member: Member) {
        let quoted = document.scalar(member.key);
        member.key.last_byte = quoted.as_bytes()[quoted.len() - 2];
        self.members.push((string::order_prefix(quoted), member));
    }

    /// Closes the array whose children start at `first`.
    pub(super) fn close_array(&mut self, document: &mut Document<'_>, first: usize) -> Node {
        let elements = &self.elements[first..];
        let mut node = Node::new(Tag::Array, document.elements.len(), elements.len());
        if elements.iter().any(|element| element.flaw != Flaw::None) {
            node.flaw = Flaw::Inside;
        }
        document.elements.extend(self.elements.drain(first..));
        node
    }

    /// Closes the object whose children start at `first`, and puts them in canonical order.
    pub(super) fn close_object(&mut self, document: &mut Document<'_>, first: usize) -> Node {
        let members = &mut self.members[first..];
        let key = |(_, member): &(u64, Member)| document.body(member.key);
        if members.iter().all(|&(prefix, _)| prefix != 0) {
            members.sort_unstable_by(|a, b| a.0.cmp(&b.0).then_with(|| string::key_order(key(a), key(b))));
        } else {
            members.sort_unstable_by(|a, b| string::key_order(key(a), key(b)));
        }
        for index in 1..members.len() {
            if members[index - 1].0 == members[index].0 && key(&members[index - 1]) == key(&members[index]) {
                members[index].1.value.flaw = Flaw::RepeatedKey;
            }
        }
        let mut node = Node::new(Tag::Object, document.members.len(), members.len());
        if members.iter().any(|(_, member)| member.value.flaw != Flaw::None) {
            node.flaw = Flaw::Inside;
        }
        document.members.extend(self.members.drain(first..).map(|(_, member)| member));
        node
    }
}

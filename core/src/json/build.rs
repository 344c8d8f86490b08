//! A document built from a host language's own values, which saves writing them as text and parsing that.
//!
//! It takes only small values that JSON holds exactly. It gives `None` for any other, which must then go as text, so
//! that the parser alone decides what is wrong with an item.

use crate::json::containers::Pending;
use crate::json::string::write_string;
use crate::json::value::{Document, Member, Node, Tag};
use crate::limits::Limits;

/// Building recurses.
const MAX_DEPTH: usize = 32;
/// A host may be unable to do anything else while its values are read.
const MAX_BYTES: usize = 256 << 10;
const USUAL_BYTES: usize = 8 << 10;

/// One item of evidence in parsed form.
#[derive(Debug)]
pub struct Built(pub(crate) Document<'static>);

/// A value that a [`Builder`] has taken.
pub struct BuiltValue(Node);

/// A name and its value.
pub struct BuiltMember(Member);

/// Takes values in the order of their text.
pub struct Builder {
    /// Its `respelled` is the whole text, with punctuation, so that the limit on size means what it does for text.
    document: Document<'static>,
    pending: Pending,
    depth_left: usize,
    max_bytes: usize,
}

impl Built {
    /// The document of the one value that `root` builds, if it is within the limits on a record.
    pub fn new(limits: &Limits, root: impl FnOnce(&mut Builder) -> Option<BuiltValue>) -> Option<Self> {
        let mut builder = Builder {
            document: Document::with_room(USUAL_BYTES),
            pending: Pending::new(),
            depth_left: limits.max_depth.min(MAX_DEPTH),
            max_bytes: limits.max_record_bytes.min(MAX_BYTES),
        };
        builder.document.root = root(&mut builder)?.0;
        builder.require_room(0)?;
        Some(Self(builder.document))
    }
}

impl Builder {
    /// Takes `null`.
    pub fn null(&mut self) -> Option<BuiltValue> {
        self.literal(Tag::Null, "null")
    }

    /// Takes `true` or `false`.
    pub fn boolean(&mut self, value: bool) -> Option<BuiltValue> {
        self.literal(Tag::Boolean, if value { "true" } else { "false" })
    }

    /// Takes a finite number.
    pub fn float(&mut self, value: f64) -> Option<BuiltValue> {
        value.is_finite().then(|| self.literal(Tag::Number, ryu_js::Buffer::new().format_finite(value)))?
    }

    /// Takes an integer that a double holds, as it does all those nearer to zero.
    pub fn integer(&mut self, value: i64) -> Option<BuiltValue> {
        (value.unsigned_abs() <= 1 << f64::MANTISSA_DIGITS).then(|| self.float(value as f64))?
    }

    /// Takes a string.
    #[inline]
    pub fn string(&mut self, text: &str) -> Option<BuiltValue> {
        self.require_room(text.len())?;
        Some(BuiltValue(self.document.respell(Tag::String, |out| write_string(out, text))))
    }

    /// Takes an array, for each element of which `each` builds one value.
    pub fn array<T>(
        &mut self,
        elements: impl Iterator<Item = T>,
        each: impl Fn(&mut Self, T) -> Option<BuiltValue>,
    ) -> Option<BuiltValue> {
        let first = self.pending.elements.len();
        self.enclose(['[', ']'], elements, |builder, element| {
            each(builder, element).map(|BuiltValue(node)| builder.pending.elements.push(node))
        })?;
        Some(BuiltValue(self.pending.close_array(&mut self.document, first)))
    }

    /// Takes an object, for each member of which `each` calls [`Builder::member`].
    pub fn object<T>(
        &mut self,
        members: impl Iterator<Item = T>,
        each: impl Fn(&mut Self, T) -> Option<BuiltMember>,
    ) -> Option<BuiltValue> {
        let first = self.pending.members.len();
        self.enclose(['{', '}'], members, |builder, member| {
            each(builder, member).map(|BuiltMember(member)| builder.pending.push_member(&builder.document, member))
        })?;
        Some(BuiltValue(self.pending.close_object(&mut self.document, first)))
    }

    /// Takes a name, and the one value that `value` builds.
    #[inline]
    pub fn member(&mut self, name: &str, value: impl FnOnce(&mut Self) -> Option<BuiltValue>) -> Option<BuiltMember> {
        let key = self.string(name)?.0;
        self.document.respelled.push(':');
        Some(BuiltMember(Member { key, value: value(self)?.0 }))
    }

    fn enclose<T>(
        &mut self,
        [opening, closing]: [char; 2],
        children: impl Iterator<Item = T>,
        each: impl Fn(&mut Self, T) -> Option<()>,
    ) -> Option<()> {
        self.require_room(0)?;
        self.depth_left = self.depth_left.checked_sub(1)?;
        self.document.respelled.push(opening);
        for (index, child) in children.enumerate() {
            if index > 0 {
                self.document.respelled.push(',');
            }
            each(self, child)?;
        }
        self.document.respelled.push(closing);
        self.depth_left += 1;
        Some(())
    }

    fn literal(&mut self, tag: Tag, text: &str) -> Option<BuiltValue> {
        self.require_room(text.len())?;
        Some(BuiltValue(self.document.respell(tag, |out| out.push_str(text))))
    }

    #[inline]
    fn require_room(&self, bytes: usize) -> Option<()> {
        (bytes <= self.max_bytes.checked_sub(self.document.respelled.len())?).then_some(())
    }
}

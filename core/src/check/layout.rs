//! Which members an artifact signs, as data. Hashing, verifying, the `unsigned` list and signing all read it.

use crate::json::value::{Name, Value};
use crate::json::write::Object;
use crate::report::Kind;

/// The members of an object that go into one hash or signed message.
#[derive(Clone, Copy)]
pub(crate) enum View {
    Only(&'static [&'static str]),
    AllBut(&'static [&'static str]),
}

impl View {
    pub(crate) fn covers(self, name: Name<'_>) -> bool {
        match self {
            Self::Only(names) => name.is_in(names),
            Self::AllBut(names) => !name.is_in(names),
        }
    }

    /// Absent members stay absent: `null` would give other bytes.
    pub(crate) fn of(self, object: Value<'_>) -> Object<'_> {
        Object::select(object, |name| self.covers(name))
    }
}

/// A kind of artifact that has one `signature`, in it or beside it.
pub(crate) struct Layout {
    pub(crate) kind: Kind,
    /// An object with two of these is of this kind.
    pub(crate) marks: [&'static str; 3],
    /// No signature names its kind, so without these it could be one made for something else.
    pub(crate) required: &'static [&'static str],
    pub(crate) id: &'static str,
    /// The signed time, by which key windows are judged.
    pub(crate) time: &'static str,
    /// The member that states the hash of the view, if there is one.
    pub(crate) hash: Option<&'static str>,
    /// What `signature` is over.
    pub(crate) view: View,
}

impl Layout {
    pub(crate) fn fits(&self, object: Value<'_>) -> bool {
        self.marks.iter().filter(|mark| object.get(mark).is_some()).count() >= 2
    }
}

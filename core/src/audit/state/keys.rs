//! The keys of a state. Each is the byte of its section, and then an id.

use crate::audit::transactions::group::JoinKey;
use crate::crypto::digest::Digest;

/// The numbers are part of the format.
#[derive(Clone, Copy)]
pub(super) enum Section {
    /// One value, which every audit reads and writes whole.
    Summary = 0,
    /// By number: what a history lists of a period, as JSON.
    Periods = 1,
    /// By number: a group of transactions, or nothing for one that another has absorbed.
    Groups = 2,
    /// The start of the digest of a join key, and the number of a group that has that key. It has no values.
    GroupIndex = 3,
    /// By the digest of a caller's name: which pages that chain has.
    Callers = 4,
    /// By that digest and a page's number: its entries.
    CallerPages = 5,
    /// By hash: the periods in which an event of no chain was first seen, and found removed.
    UnchainedEvents = 6,
    /// By content: the period in which a person's approval was first supplied by itself.
    PersonApprovals = 7,
    /// By id: the warnings that were reported and not carried. It has no values.
    Warnings = 8,
}

/// Keys that share these bytes only cost the reading of a group that was not needed.
const INDEX_DIGEST_BYTES: usize = 4;

impl Section {
    pub(super) fn key(self, id: &[u8]) -> Vec<u8> {
        [&[self as u8], id].concat()
    }

    /// Keys that are made this way sort by number.
    pub(super) fn numbered(self, number: u64) -> Vec<u8> {
        self.key(&number.to_be_bytes())
    }
}

/// The id of a key whose id has this size.
pub(super) fn id_in<const SIZE: usize>(key: &[u8]) -> Option<[u8; SIZE]> {
    key.get(1..)?.try_into().ok()
}

/// What every index entry of a join key starts with.
pub(super) fn index_prefix(key: &JoinKey) -> Vec<u8> {
    let digest = Digest::of(postcard::to_allocvec(key).unwrap_or_default());
    Section::GroupIndex.key(&digest.0[..INDEX_DIGEST_BYTES])
}

pub(super) fn index_entry(key: &JoinKey, group: u64) -> Vec<u8> {
    postcard::to_extend(&group, index_prefix(key)).unwrap_or_default()
}

pub(super) fn group_in(index_entry: &[u8]) -> Option<u64> {
    postcard::from_bytes(index_entry.get(1 + INDEX_DIGEST_BYTES..)?).ok()
}

pub(super) fn caller_key(caller: &str) -> Vec<u8> {
    Section::Callers.key(&Digest::of(caller).short().0)
}

pub(super) fn page_key(caller: &str, page: u64) -> Vec<u8> {
    Section::CallerPages.key(&[&Digest::of(caller).short().0[..], &page.to_be_bytes()].concat())
}

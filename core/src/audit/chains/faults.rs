//! Words the faults of one chain, and counts the chain once it has been checked.

use std::fmt;

use crate::audit::chains::entry::{ChainEntry, Predecessor};
use crate::audit::checks::Checks;
use crate::audit::fault::FaultId;
use crate::audit::found_fault::{About, Clearing, FoundFault};
use crate::audit::heads::{ChainId, Head};
use crate::audit::options::AuditOptions;
use crate::audit::presence::Place;
use crate::audit::report::{ChainBreak, ChainShape};
use crate::code::Code;
use crate::crypto::digest::Digest;
use crate::finding::Severity;
use crate::kinds::packed_id::PackedId;

/// A run of positions, both ends included.
#[derive(Clone, Copy)]
pub(crate) struct Positions {
    pub(crate) from: u64,
    pub(crate) to: u64,
}

impl Positions {
    pub(crate) fn only(position: u64) -> Self {
        Self { from: position, to: position }
    }
}

impl fmt::Display for Positions {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { from, to } = self;
        if from == to { write!(formatter, "position {from}") } else { write!(formatter, "positions {from} to {to}") }
    }
}

/// A chain that is being checked.
pub(crate) struct Chain {
    pub(crate) id: ChainId,
    /// No earlier period had it.
    pub(crate) is_new: bool,
    /// A position and hash that the input must contain or continue from, in an audit that has heads and no state.
    pub(crate) required_head: Option<(u64, Digest)>,
    transaction: Option<PackedId>,
    breaks: Vec<ChainBreak>,
}

impl Chain {
    pub(crate) fn new(id: ChainId, is_new: bool) -> Self {
        Self { id, is_new, required_head: None, transaction: None, breaks: Vec::new() }
    }

    /// Call it before copies are merged. Where heads are not kept as a state, it takes the saved head out of `entries`.
    pub(crate) fn of<T>(id: ChainId, entries: &mut Vec<ChainEntry<T>>, options: &AuditOptions) -> Self {
        let mut chain = Self::new(id, entries.iter().all(|entry| entry.presence.is_new()));
        if !options.uses_state() {
            let saved = entries.extract_if(.., |entry| entry.predecessor == Predecessor::InSavedHead).last();
            chain.required_head = saved.map(|head| (head.position, head.hash));
        }
        chain
    }

    pub(crate) fn in_transaction(self, transaction: Option<PackedId>) -> Self {
        Self { transaction, ..self }
    }

    /// `extent` is `None` if the input has nothing of the chain.
    pub(crate) fn conclude(self, extent: Option<Positions>, head: (u64, Digest), checks: &mut Checks<'_>) {
        if checks.options.gives_heads() {
            checks.heads.push(Head { id: self.id.clone(), position: head.0, hash: head.1.to_string() });
        }
        let Some(Positions { from, to }) = extent else { return };
        checks.chains_checked += 1;
        checks.new_chains += u64::from(self.is_new);
        if checks.options.keep_detail {
            checks.shapes.push(ChainShape { id: self.id, first: from, last: to, breaks: self.breaks });
        }
    }

    /// Of a chain that has only its saved head. That is a fault if the input is the whole history.
    pub(crate) fn conclude_absent(mut self, (position, hash): (u64, Digest), checks: &mut Checks<'_>) {
        if checks.options.complete && !checks.failing.contains(&hash.short()) {
            let id = FaultId::of("vanished").chain(&self.id).text(&hash.to_string()).finish();
            let what = format!(
                "has vanished: an earlier audit saw it reach position {position}, but the whole history lacks it"
            );
            let fault = self.fault(id, Code::HeadMismatch, Positions { from: 1, to: position }, &what, []);
            checks.register.raise(fault.never_cleared());
            // A head whose loss is accepted is not asked for again.
            if !checks.options.uses_state() {
                return;
            }
        }
        self.conclude(None, (position, hash), checks);
    }

    /// An error that clears when the chain is whole again. `what` completes "the chain of ...".
    pub(crate) fn fault(
        &mut self,
        id: FaultId,
        code: Code,
        at: Positions,
        what: &str,
        places: impl IntoIterator<Item = Place>,
    ) -> FoundFault {
        self.breaks.push(ChainBreak { code, severity: Severity::Error, from: at.from, to: at.to });
        let about = About { transaction: self.transaction.clone(), ..About::chain(&self.id) };
        let message = format!("the chain of {} {what}.", self.id);
        FoundFault::new(id, about, Clearing::NotFoundAgain).with(Severity::Error, code, message, places)
    }

    /// The fault of a chain whose first entry is at `first`, which is only a warning if starts are accepted.
    pub(crate) fn missing_start(
        &mut self,
        options: &AuditOptions,
        id: FaultId,
        first: u64,
        place: Option<Place>,
    ) -> FoundFault {
        let remedy = match options.complete {
            true => "The input was given as the whole history, so it must include that start",
            false if options.accepts_starts() => "That was accepted, so its earlier entries were not audited",
            false => "Supply it, or the state of the audit that saw it. For a first audit, use --accept-starts",
        };
        let missing = Positions { from: 1, to: first - 1 };
        let what = format!("lacks its start, {missing}. {remedy}");
        let mut fault = self.fault(id, Code::ChainStartMissing, missing, &what, place);
        if options.accepts_starts() {
            fault.findings.iter_mut().for_each(|(finding, _)| finding.severity = Severity::Warning);
            self.breaks.last_mut().into_iter().for_each(|last| last.severity = Severity::Warning);
        }
        fault
    }

    /// The fault of a chain that ends at `newest` and disagrees with its earlier head.
    pub(crate) fn missed_head(
        &mut self,
        (position, hash): (u64, Digest),
        newest: Digest,
        cause: &str,
        place: Option<Place>,
    ) -> FoundFault {
        let id = FaultId::of("head_mismatch").chain(&self.id).digests([hash.short(), newest.short()]).finish();
        let what = format!(
            "does not contain or follow on from the entry that an earlier audit saw at position {position}. {cause}"
        );
        self.fault(id, Code::HeadMismatch, Positions::only(position), &what, place)
    }

    /// `entries` share one position.
    pub(super) fn fork<T>(&mut self, entries: &[&ChainEntry<T>]) -> FoundFault {
        let position = entries.first().map_or(0, |entry| entry.position);
        let id =
            FaultId::of("chain_fork").chain(&self.id).digests(entries.iter().map(|entry| entry.hash.short())).finish();
        let what = format!("has {} different entries at position {position}", entries.len());
        let places = entries.iter().filter_map(|entry| entry.presence.place);
        self.fault(id, Code::ChainFork, Positions::only(position), &what, places).never_cleared()
    }

    pub(super) fn broken_link<T>(&mut self, entry: &ChainEntry<T>) -> FoundFault {
        let id = FaultId::of("chain_broken").chain(&self.id).digests([entry.hash.short()]).finish();
        let what =
            format!("is broken at position {}, which does not hold the hash of the entry before it", entry.position);
        self.fault(id, Code::ChainBroken, Positions::only(entry.position), &what, entry.presence.place)
    }
}

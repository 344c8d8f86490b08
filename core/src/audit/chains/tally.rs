//! What an audit gathers over all its chains: their heads, their shapes and how many there were.

use crate::audit::fault::FaultId;
use crate::audit::heads::{ChainId, Head, Heads};
use crate::audit::options::AuditOptions;
use crate::audit::presence::{Period, Place};
use crate::audit::raised::{About, Clearing, Raised};
use crate::audit::register::Register;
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

impl std::fmt::Display for Positions {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { from, to } = self;
        if from == to { write!(formatter, "position {from}") } else { write!(formatter, "positions {from} to {to}") }
    }
}

pub(crate) struct ChainTally<'a> {
    pub(crate) options: &'a AuditOptions,
    pub(crate) period: Period,
    /// The heads of an audit that keeps no state. Each chain must contain its head, or continue from it.
    pub(crate) saved_heads: Option<&'a Heads>,
    pub(crate) heads: Vec<Head>,
    pub(crate) shapes: Vec<ChainShape>,
    pub(crate) checked: u64,
    pub(crate) carried_forward: u64,
    /// Valid items that an earlier period had.
    pub(crate) seen_before: u64,
}

impl<'a> ChainTally<'a> {
    pub(crate) fn new(options: &'a AuditOptions, period: Period) -> Self {
        Self {
            options,
            period,
            saved_heads: options.heads.as_ref().filter(|_| !options.uses_state()),
            heads: Vec::new(),
            shapes: Vec::new(),
            checked: 0,
            carried_forward: 0,
            seen_before: 0,
        }
    }

    /// Counts a chain that has been checked.
    pub(crate) fn conclude(&mut self, chain: ChainFaults, extent: Option<Positions>, head: (u64, Digest)) {
        if self.options.gives_heads() {
            self.heads.push(Head { id: chain.id.clone(), position: head.0, hash: head.1.to_string() });
        }
        let Some(Positions { from, to }) = extent else {
            self.carried_forward += 1;
            return;
        };
        self.checked += 1;
        if self.options.keep_detail {
            self.shapes.push(ChainShape { id: chain.id, first: from, last: to, breaks: chain.breaks });
        }
    }

    /// Deals with the saved heads of chains that the input lacks, once the others are checked.
    pub(crate) fn carry_absent(&mut self, register: &mut Register<'_>) {
        self.heads.sort_by(|one, other| one.id.cmp(&other.id));
        let is_absent = |saved: &&Head| self.heads.binary_search_by(|head| head.id.cmp(&saved.id)).is_err();
        let absent: Vec<&Head> = self.saved_heads.into_iter().flat_map(Heads::chains).filter(is_absent).collect();
        for head in absent {
            if self.options.complete {
                register.raise(ChainFaults::new(head.id.clone(), None).vanished(head.position, &head.hash));
            } else {
                self.carried_forward += 1;
                self.heads.push(head.clone());
            }
        }
    }
}

/// Words the faults of one chain, and remembers where they are for its picture.
pub(crate) struct ChainFaults {
    pub(crate) id: ChainId,
    transaction: Option<PackedId>,
    breaks: Vec<ChainBreak>,
}

impl ChainFaults {
    pub(crate) fn new(id: ChainId, transaction: Option<PackedId>) -> Self {
        Self { id, transaction, breaks: Vec::new() }
    }

    /// An error that clears when the chain is whole again. `what` completes "the chain of ...".
    pub(crate) fn raised(
        &mut self,
        id: FaultId,
        code: Code,
        at: Positions,
        what: &str,
        places: impl IntoIterator<Item = Place>,
    ) -> Raised {
        self.breaks.push(ChainBreak { code, severity: Severity::Error, from: at.from, to: at.to });
        let about = About { transaction: self.transaction.clone(), chain: Some(self.id.clone()), time: None };
        let message = format!("the chain of {} {what}.", self.id);
        Raised::new(id, about, Clearing::NotRaised).with(Severity::Error, code, message, places)
    }

    /// The fault of a chain whose first entry is at `first`, which is only a warning if starts are accepted.
    pub(crate) fn missing_start(
        &mut self,
        options: &AuditOptions,
        id: FaultId,
        first: u64,
        place: Option<Place>,
    ) -> Raised {
        let remedy = match options.complete {
            true => "The input was given as the whole history, so it must include that start",
            false if options.accepts_starts() => "That was accepted, so its earlier entries were not audited",
            false => "Supply it, or the state of the audit that saw it. For a first audit, use --accept-starts",
        };
        let missing = Positions { from: 1, to: first - 1 };
        let what = format!("lacks its start, {missing}. {remedy}");
        let mut fault = self.raised(id, Code::ChainStartMissing, missing, &what, place);
        if options.accepts_starts() {
            fault.findings.iter_mut().for_each(|(finding, _)| finding.severity = Severity::Warning);
            self.breaks.last_mut().into_iter().for_each(|last| last.severity = Severity::Warning);
        }
        fault
    }

    /// The fault of a chain that has a saved head, and that the whole history lacks.
    pub(crate) fn vanished(&mut self, position: u64, hash: &str) -> Raised {
        let id = FaultId::of("vanished").chain(&self.id).text(hash).finish();
        let what =
            format!("has vanished: an earlier audit saw it reach position {position}, but the whole history lacks it");
        let fault = self.raised(id, Code::HeadMismatch, Positions { from: 1, to: position }, &what, []);
        Raised { clearing: Clearing::Never, ..fault }
    }

    /// The fault of a chain that ends at `newest` and disagrees with its saved head.
    pub(crate) fn missed_head(
        &mut self,
        saved: (u64, Digest),
        newest: Digest,
        cause: &str,
        place: Option<Place>,
    ) -> Raised {
        let id = FaultId::of("head_mismatch").chain(&self.id).digests([saved.1.short(), newest.short()]).finish();
        let what = format!(
            "does not contain or follow on from the entry that an earlier audit saw at position {}. {cause}",
            saved.0
        );
        self.raised(id, Code::HeadMismatch, Positions::only(saved.0), &what, place)
    }
}

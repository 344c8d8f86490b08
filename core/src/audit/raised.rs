//! A fault inside an audit: as a check raises it, and as one period hands it to the next.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::audit::fault::FaultId;
use crate::audit::heads::{ChainId, ChainKind};
use crate::audit::presence::Place;
use crate::audit::transactions::group::JoinKey;
use crate::code::Code;
use crate::finding::{Finding, Severity};
use crate::kinds::packed_id::PackedId;
use crate::report::Source;
use crate::time::Millis;

/// What clears an error that a later period's checks no longer raise. States keep it, so add variants last.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Clearing {
    /// Nothing: it stays until it is accepted.
    Never,
    /// That alone, since every period judges it afresh from what the state keeps.
    NotRaised,
    /// An intent or Trust Record of its transaction arriving. A change of unsigned status is not enough.
    EvidenceArrives,
    /// The very same item or policy verifying, as it may under other keys.
    Verifies,
    /// The same, with a key for every signature inside it, so that leaving a key out clears nothing.
    VerifiesInFull,
}

/// Whether there was a key for every signature inside a valid item.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Thoroughness {
    Partial,
    Full,
}

/// What an item that is not valid says that it is. The absence of that thing belongs to the item's fault.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Claim {
    Position(ChainId, u64),
    Record(PackedId),
    Intent(PackedId),
}

/// What a fault is about.
#[derive(Clone, Default)]
pub(crate) struct About {
    pub(crate) transaction: Option<PackedId>,
    pub(crate) chain: Option<ChainId>,
    pub(crate) time: Option<Millis>,
}

impl About {
    /// Its transaction, or else the authorization whose chain it is.
    pub(crate) fn tie(&self) -> Option<JoinKey> {
        let chain = self.chain.as_ref().filter(|chain| chain.kind == ChainKind::Authorization);
        let authorization = || chain.map(|chain| JoinKey::Authorization(PackedId::new(&chain.name)));
        self.transaction.clone().map(JoinKey::Transaction).or_else(authorization)
    }
}

/// A fault as a check raises it.
pub(crate) struct Raised {
    pub(crate) id: FaultId,
    pub(crate) about: About,
    pub(crate) clearing: Clearing,
    pub(crate) is_pending: bool,
    pub(crate) claim: Option<Claim>,
    /// Its message may quote the evidence, so no state may keep it.
    pub(crate) may_quote_evidence: bool,
    /// A transaction that it touches beside the one that it is about, such as the one that was replayed.
    pub(crate) also_touches: Option<JoinKey>,
    /// The first gives the fault its code and message. Each has the places of the items that show it.
    pub(crate) findings: Vec<(Finding, Vec<Place>)>,
}

impl Raised {
    pub(crate) fn new(id: FaultId, about: About, clearing: Clearing) -> Self {
        Self {
            id,
            about,
            clearing,
            is_pending: false,
            claim: None,
            may_quote_evidence: false,
            also_touches: None,
            findings: Vec::new(),
        }
    }

    pub(crate) fn touching(self, other: JoinKey) -> Self {
        Self { also_touches: Some(other), ..self }
    }

    pub(crate) fn with(
        mut self,
        severity: Severity,
        code: Code,
        message: impl Into<String>,
        places: impl IntoIterator<Item = Place>,
    ) -> Self {
        self.findings.push((Finding::new(severity, code, "", message), places.into_iter().collect()));
        self
    }

    pub(crate) fn severity(&self) -> Severity {
        self.findings.iter().map(|(finding, _)| finding.severity).min().unwrap_or(Severity::Warning)
    }
}

/// A fault as a state keeps it: an error, a pending fault or an open intent.
pub(crate) struct Carried {
    pub(crate) about: About,
    pub(crate) clearing: Clearing,
    pub(crate) is_pending: bool,
    pub(crate) claim: Option<Claim>,
    /// Only an error keeps its message and path, since the checks raise the others afresh.
    pub(crate) finding: Finding,
    /// The caller chose to fail on it, so it stays an error.
    pub(crate) was_made_error: bool,
    pub(crate) sources: Vec<Source>,
}

/// What a state knows of faults.
#[derive(Default)]
pub(crate) struct FaultHistory {
    pub(crate) carried: BTreeMap<FaultId, Carried>,
    /// Other warnings, which are reported again only when their evidence is supplied again.
    pub(crate) warned: BTreeSet<FaultId>,
}

//! A fault inside an audit: as a check finds it, and as one period hands it to the next.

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

/// What clears an error that a later period's checks no longer find. States keep it, so add variants last.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Clearing {
    /// Nothing: it stays until it is accepted.
    Never,
    /// That alone, since every period judges it afresh from what the state keeps.
    NotFoundAgain,
    /// An intent or Trust Record of its transaction arriving. A change of unsigned status is not enough.
    EvidenceArrives,
    /// The very same item or policy verifying, as it may under other keys.
    Verifies,
    /// The same, with a key for every signature inside it, so that leaving a key out clears nothing.
    VerifiesInFull,
}

/// What an item that is not valid says that it is. The absence of that very thing belongs to the item's fault.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Claim {
    Position(ChainId, u64),
    Record(PackedId),
    Intent(PackedId),
    Refusal(PackedId),
    /// A policy approval, by its id.
    Approval(String),
    /// An event in no chain, which has no id but its time.
    Unchained(Millis),
}

/// What a fault is about.
#[derive(Clone, Default)]
pub(crate) struct About {
    pub(crate) transaction: Option<PackedId>,
    pub(crate) chain: Option<ChainId>,
    pub(crate) time: Option<Millis>,
}

impl About {
    pub(crate) fn chain(chain: &ChainId) -> Self {
        Self { chain: Some(chain.clone()), ..Self::default() }
    }

    /// Its transaction, or else the authorization whose chain it is.
    pub(crate) fn join_key(&self) -> Option<JoinKey> {
        let chain = self.chain.as_ref().filter(|chain| chain.kind == ChainKind::Authorization);
        let authorization = || chain.map(|chain| JoinKey::Authorization(PackedId::new(&chain.name)));
        self.transaction.clone().map(JoinKey::Transaction).or_else(authorization)
    }
}

/// A fault as a check finds it.
pub(crate) struct FoundFault {
    pub(crate) id: FaultId,
    pub(crate) about: About,
    pub(crate) clearing: Clearing,
    pub(crate) is_pending: bool,
    pub(crate) claim: Option<Claim>,
    /// Its message may quote the evidence, so no state may keep it.
    pub(crate) may_quote_evidence: bool,
    /// The transactions that it touches beside the one that it is about, such as the one that was replayed.
    pub(crate) also_touches: Vec<JoinKey>,
    /// The first gives the fault its code and message. Each has the places of the items that show it.
    pub(crate) findings: Vec<(Finding, Vec<Place>)>,
}

impl FoundFault {
    pub(crate) fn new(id: FaultId, about: About, clearing: Clearing) -> Self {
        Self {
            id,
            about,
            clearing,
            is_pending: false,
            claim: None,
            may_quote_evidence: false,
            also_touches: Vec::new(),
            findings: Vec::new(),
        }
    }

    pub(crate) fn touching(mut self, others: impl IntoIterator<Item = JoinKey>) -> Self {
        self.also_touches.extend(others);
        self
    }

    pub(crate) fn pending_if(self, is_pending: bool) -> Self {
        Self { is_pending, ..self }
    }

    pub(crate) fn never_cleared(self) -> Self {
        Self { clearing: Clearing::Never, ..self }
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

    pub(crate) fn code(&self) -> Option<Code> {
        self.findings.first().map(|(finding, _)| finding.code)
    }

    /// Whether an item of this input shows it, and not only what a state holds.
    pub(crate) fn is_in_input(&self) -> bool {
        self.findings.iter().any(|(_, places)| !places.is_empty())
    }
}

/// A fault that one period hands to the next: an error, a pending fault or an open intent.
pub(crate) struct CarriedFault {
    pub(crate) about: About,
    pub(crate) clearing: Clearing,
    pub(crate) is_pending: bool,
    pub(crate) claim: Option<Claim>,
    /// Only an error keeps its message, since the checks find the others afresh.
    pub(crate) finding: Finding,
    /// The caller chose to fail on it, so it stays an error.
    pub(crate) was_made_error: bool,
    pub(crate) sources: Vec<Source>,
}

impl CarriedFault {
    pub(crate) fn is_error(&self) -> bool {
        !self.is_pending && (self.finding.is_error() || self.was_made_error)
    }
}

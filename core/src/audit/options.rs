//! What a caller asks of an audit.

use std::time::Duration;

use crate::audit::acceptances::Acceptances;
use crate::audit::heads::Heads;
use crate::audit::state::segments::State;
use crate::limits::Limits;
use crate::policy::Policy;

/// What an audit checks beyond the evidence itself, and what it tolerates.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct AuditOptions {
    /// What the audit of the period before saved. The input is checked against all that earlier periods saw.
    pub state: Option<State>,
    /// Give a state for the next period. Transactions that may continue there are then pending.
    pub save_state: bool,
    /// What [`Verifier::audit_part`](crate::Verifier::audit_part) gave for other inputs, which are audited with these.
    /// A part is trusted as a state is.
    pub parts: Vec<Vec<u8>>,
    /// The timestamps of the first inputs, in order, which are then held in memory. The verifier needs roots.
    pub stamps: Vec<Vec<u8>>,
    /// How near to the newest item an incomplete transaction is pending. `None` is [`AuditOptions::DEFAULT_GRACE`].
    pub grace: Option<Duration>,
    /// The faults that people have accounted for, which are only warnings.
    pub accepted: Acceptances,
    /// `warning`, or codes, whose findings are to be errors. These add to the verifier's.
    pub fail_on: Vec<String>,
    /// In place of a state, the heads of an earlier audit. They catch a removed tail, and let chains start after them.
    pub heads: Option<Heads>,
    /// Give heads even though a state is read or saved.
    pub keep_heads: bool,
    /// The input is the whole history: every chain is there from its first position, and all that a state has seen.
    pub complete: bool,
    /// A missing start is only a warning, for a first audit of recent rows. `complete` overrides it.
    pub accept_starts: bool,
    /// Unsigned audit events are only warnings, except a caller's row with a higher `id` than a signed one.
    pub allow_unsigned: bool,
    /// Policies to compare with their latest approvals.
    pub policies: Vec<Policy>,
    /// Even a ledger of one transaction with no policy approval requires `policies` to be approved, as an audit does.
    pub requires_approved_policies: bool,
    /// The SHA-256 of the file that these options were read from, for the report to repeat.
    pub config_sha256: Option<String>,
    /// Also keep [`AuditReport::detail`](crate::AuditReport::detail), which costs memory for each chain.
    pub keep_detail: bool,
    /// Replaces the verifier's limits, or the default ones of
    /// [`verify_audit_chain_offline`](crate::verify_audit_chain_offline).
    pub limits: Option<Limits>,
}

impl AuditOptions {
    /// Ten minutes.
    pub const DEFAULT_GRACE: Duration = Duration::from_secs(600);

    pub(crate) fn uses_state(&self) -> bool {
        self.state.is_some() || self.save_state
    }

    pub(crate) fn gives_heads(&self) -> bool {
        self.keep_heads || !self.uses_state()
    }

    pub(crate) fn accepts_starts(&self) -> bool {
        self.accept_starts && !self.complete
    }

    pub(crate) fn grace_or_default(&self) -> Duration {
        self.grace.unwrap_or(Self::DEFAULT_GRACE)
    }
}

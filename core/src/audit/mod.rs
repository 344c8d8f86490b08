//! What holds between items: chains, joins and policies. It keeps digests of the evidence, never the evidence.

mod approvals;
mod chains;
mod facts;
mod findings;
mod heads;
mod inputs;
mod intents;
mod ledger;
mod query;
mod report;
mod transactions;

pub use heads::{ChainId, ChainKind, Head, Heads};
pub use intents::{OpenIntent, ResolvedIntent};
pub use query::{Filter, Listing, RefusalRow, RejectionRow};
pub use report::*;

use crate::policy::Policy;
use crate::{Error, Input, Keys, Kind, Limits, Options, Verifier, stream};

/// What an audit checks beyond the evidence itself, and what it tolerates.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct AuditOptions {
    /// The heads that an earlier audit saved. They catch a removed tail, and let chains start after them.
    pub heads: Option<Heads>,
    /// The input is the whole history: every chain is there, from its first position.
    pub complete: bool,
    /// A missing start is only a warning, for a first audit of recent rows. `complete` overrides it.
    pub accept_starts: bool,
    /// Unsigned audit events are only warnings, except a caller's row with a higher `id` than a signed one.
    pub allow_unsigned: bool,
    /// Policies to compare with their latest approvals.
    pub policies: Vec<Policy>,
    /// Also keep [`AuditReport::detail`], which costs memory for each item.
    pub keep_detail: bool,
    /// Replaces the verifier's limits, or the default ones of [`verify_audit_chain_offline`].
    pub limits: Option<Limits>,
}

impl Verifier {
    /// Verifies each item deeply, then checks what holds between the valid ones, whatever their order.
    ///
    /// Each of `items` is one artifact or a whole file of them. Sources name it by its position, from 0.
    ///
    /// ```
    /// # use counterfoil::*;
    /// # let read = |name| std::fs::read(format!("../examples/evidence/{name}")).unwrap();
    /// let verifier = Verifier::new(Keys::parse(read("keys.json"))?, Options::default())?;
    /// let report = verifier.audit(&[read("day-damaged/caller-audit-events.csv")], &AuditOptions::default())?;
    /// assert!(report.findings.iter().any(|finding| finding.code == Code::ChainGap));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn audit(&self, items: &[impl AsRef<[u8]> + Sync], options: &AuditOptions) -> Result<AuditReport, Error> {
        self.audit_inputs(numbered(items), options)
    }

    /// [`Verifier::audit`] over streams. An input that cannot be read is an error, since the audit would be of a part.
    pub fn audit_inputs<'a>(
        &self,
        inputs: impl IntoIterator<Item = Input<'a>, IntoIter: Send>,
        options: &AuditOptions,
    ) -> Result<AuditReport, Error> {
        let mut rules = self.rules.clone();
        rules.options.deep = true;
        rules.options.limits = options.limits.unwrap_or(rules.options.limits);
        let digests = inputs::Watcher::default();
        let mut ledger = ledger::Ledger::new(options);
        let inputs = inputs.into_iter().map(|input| digests.watch(input));
        let empty =
            stream::examine_all(&rules, inputs, |item| facts::Facts::of(item, options), |facts| ledger.add(facts))?;
        Ok(ledger.close(&rules, &digests.finish(), &empty))
    }
}

/// Audits chains of caller or execution audit events. Anything else among them is `expectation_mismatch`.
///
/// ```
/// # use counterfoil::*;
/// # let read = |name| std::fs::read(format!("../examples/evidence/{name}")).unwrap();
/// let events = [read("day/caller-audit-events.csv")];
/// let report = verify_audit_chain_offline(&events, &Keys::parse(read("keys.json"))?, &AuditOptions::default())?;
/// assert!(report.valid && report.heads.is_some());
/// # Ok::<(), Error>(())
/// ```
pub fn verify_audit_chain_offline(
    events: &[impl AsRef<[u8]> + Sync],
    public_keys: &Keys,
    options: &AuditOptions,
) -> Result<AuditReport, Error> {
    let mut only_events = Options::default();
    only_events.expect.kind = Some(Kind::AuditEvent);
    Verifier::new(public_keys.clone(), only_events)?.audit(events, options)
}

fn numbered(items: &[impl AsRef<[u8]> + Sync]) -> impl Iterator<Item = Input<'_>> + Send {
    items.iter().enumerate().map(|(index, item)| Input::new(index.to_string(), item.as_ref()))
}

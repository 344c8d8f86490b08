//! An audit from start to end: read the state, gather what each item says, and judge the whole.

use crate::audit::gathering::Gathering;
use crate::audit::inputs::Watcher;
use crate::audit::judgement::judge;
use crate::audit::observer::{Extract, Observer};
use crate::audit::options::AuditOptions;
use crate::audit::read_item::ItemReader;
use crate::audit::register::Register;
use crate::audit::report::AuditReport;
use crate::audit::state::contents::Earlier;
use crate::audit::state::feature::{HAS_STATE, needs_state_feature};
use crate::audit::state::file::State;
use crate::check::artifact::Artifact;
use crate::error::Error;
use crate::fail_on::FailOn;
use crate::input::named::Input;
use crate::report::Kind;
use crate::stream::{self, Examined};
use crate::trust::keys::Keys;
use crate::trust::options::{Options, Rules};
use crate::verifier::Verifier;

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
        self.audit_observed(inputs, options, |_, _| None, &mut ())
    }

    /// `extract` runs on a worker thread for each artifact whose own signatures hold, and the observer gets what it gives.
    pub(crate) fn audit_observed<'a>(
        &self,
        inputs: impl IntoIterator<Item = Input<'a>, IntoIter: Send>,
        options: &AuditOptions,
        extract: fn(&Artifact<'_>, &Rules) -> Option<Extract>,
        observer: &mut dyn Observer,
    ) -> Result<AuditReport, Error> {
        let rules = self.audit_rules(options);
        let fail_on = FailOn::parse(&rules.options.fail_on)?;
        let state = earlier_state(options)?;
        let bytes = state.as_ref().map(State::in_one_piece);
        let mut earlier = bytes.as_ref().filter(|_| HAS_STATE).map(Earlier::read).transpose()?.unwrap_or_default();
        let register = Register::new(&fail_on, &options.accepted, std::mem::take(&mut earlier.summary.faults));
        let reader = ItemReader {
            rules: &rules,
            shallow_rules: rules.shallow(),
            identifies_valid: register.awaits_verification(),
        };
        let mut gathering = Gathering::new(options, register, &mut earlier.summary);

        let watcher = Watcher::default();
        let inputs = inputs.into_iter().map(|input| watcher.watch(input));
        let read = |item: Examined<'_>| {
            let artifact = item.found.artifact();
            let item = reader.read(item);
            let signed = artifact.filter(|_| item.content.or(item.faulty_content).is_some());
            (signed.and_then(|artifact| extract(artifact, &rules)), item)
        };
        let empty = stream::examine_all(&rules, inputs, read, |(extracted, item)| {
            observer.item(&item, extracted);
            gathering.add(item);
        })?;
        let inputs = watcher.finish();
        judge(gathering.finish(&inputs, &empty), earlier, state.as_ref(), &inputs, &rules, options, observer)
    }

    /// The rules by which an audit verifies each item.
    pub(crate) fn audit_rules(&self, options: &AuditOptions) -> Rules {
        let mut rules = self.rules.clone();
        rules.options.deep = true;
        rules.options.limits = options.limits.unwrap_or(rules.options.limits);
        rules.options.fail_on.extend_from_slice(&options.fail_on);
        for policy in &options.policies {
            // One that cannot be read is a fault of the audit, which `check_policy` raises.
            rules.approval_rules.add(policy, &rules.options.limits).ok();
        }
        // An item stays valid, and so takes part in the joins, even when a warning about it fails the audit.
        rules.fail_on = FailOn::default();
        rules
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

pub(crate) fn numbered(items: &[impl AsRef<[u8]> + Sync]) -> impl Iterator<Item = Input<'_>> + Send {
    items.iter().enumerate().map(|(index, item)| Input::new(index.to_string(), item.as_ref()))
}

/// Saved heads serve as the state of an audit that is to save one.
fn earlier_state(options: &AuditOptions) -> Result<Option<State>, Error> {
    match (&options.state, &options.heads) {
        _ if !HAS_STATE && options.uses_state() => Err(needs_state_feature()),
        _ if !HAS_STATE => Ok(None),
        (Some(_), Some(_)) => {
            Err(Error::InvalidOption("give saved heads or a state, not both: a state holds the heads".into()))
        }
        (None, Some(heads)) if options.save_state => State::parse(heads.to_json()).map(Some),
        (state, _) => Ok(state.clone()),
    }
}

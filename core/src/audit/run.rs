//! An audit from start to end: read each item down to facts, join them with what the state holds, and judge.

use crate::audit::gathering::Gathering;
use crate::audit::judgement::judge;
use crate::audit::leak::Witnessing;
use crate::audit::observer::Observer;
use crate::audit::options::AuditOptions;
use crate::audit::part::{read_parts, write_part};
use crate::audit::read_item::{Extract, ItemReader, ReadItem};
use crate::audit::register::Register;
use crate::audit::report::AuditReport;
use crate::audit::state::segments::State;
use crate::audit::state::summary::Summary;
use crate::check::artifact::Artifact;
use crate::error::Error;
use crate::fail_on::FailOn;
use crate::input::named::Input;
use crate::report::Kind;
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

    /// Verifies some of an audit's inputs, and gives their facts for [`AuditOptions::parts`].
    ///
    /// The audit that joins the parts must have the same keys, policies, limits and options of verification.
    ///
    /// ```
    /// # use counterfoil::*;
    /// # let read = |name| std::fs::read(format!("../examples/evidence/{name}")).unwrap();
    /// let verifier = Verifier::new(Keys::parse(read("keys.json"))?, Options::default())?;
    /// let mut options = AuditOptions::default();
    /// let part = verifier.audit_part([Input::new("refusal", &read("refusal.json")[..])], &options)?;
    /// options.parts.push(part);
    /// assert_eq!(verifier.audit_inputs([], &options)?.counts.valid, 1);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn audit_part<'a>(
        &self,
        inputs: impl IntoIterator<Item = Input<'a>, IntoIter: Send>,
        options: &AuditOptions,
    ) -> Result<Vec<u8>, Error> {
        write_part(&self.audit_rules(options), options, inputs.into_iter())
    }

    /// `extract` runs on a worker thread for each valid artifact, and the observer gets what it gives.
    pub(crate) fn audit_observed<'a>(
        &self,
        inputs: impl IntoIterator<Item = Input<'a>, IntoIter: Send>,
        options: &AuditOptions,
        extract: fn(&Artifact<'_>, &Rules) -> Option<Extract>,
        observer: &mut dyn Observer,
    ) -> Result<AuditReport, Error> {
        let rules = self.audit_rules(options);
        let fail_on = FailOn::parse(&rules.options.fail_on)?;
        let earlier = earlier_state(options)?;
        let mut summary = Summary::of(&earlier)?;
        let register = Register::new(&fail_on, &options.accepted, std::mem::take(&mut summary.faults));
        let reader = ItemReader::new(&rules, register.awaits_verification());
        let mut gathering = Gathering::new(register, summary, options.allow_unsigned);

        let mut witnessing = Witnessing::new(&earlier);
        let mut add = |item: ReadItem, extracted| {
            observer.item(&item, extracted);
            gathering.add(item);
        };
        let mut take = |item, extracted| witnessing.take(item, extracted).into_iter().for_each(|it| add(it.0, it.1));
        let mut all_inputs = read_parts(&rules, options, |item| take(item, None))?;
        let in_parts = all_inputs.len();
        all_inputs.append(reader.read_all(inputs.into_iter(), &options.stamps, extract, |item, extracted| {
            take(ReadItem { place: item.place.after(in_parts), ..item }, extracted)
        })?);
        let leak = Some(witnessing.finish(add)?).filter(|_| !rules.leaks().is_empty());
        Ok(AuditReport { leak, ..judge(gathering, &earlier, &all_inputs, &rules, options, observer)? })
    }

    /// The rules by which an audit verifies each item.
    pub(crate) fn audit_rules(&self, options: &AuditOptions) -> Rules {
        let mut rules = self.rules.clone();
        rules.options.deep = true;
        rules.options.limits = options.limits.unwrap_or(rules.options.limits);
        rules.options.fail_on.extend_from_slice(&options.fail_on);
        for policy in &options.policies {
            // One that cannot be read is a fault of the audit, which `check_policy` raises.
            rules.policies.add(policy, &rules.options.limits).ok();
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

fn earlier_state(options: &AuditOptions) -> Result<State, Error> {
    match (&options.state, &options.heads) {
        (Some(_), Some(_)) => {
            Err(Error::InvalidOption("give saved heads or a state, not both: a state holds the heads".into()))
        }
        (Some(state), None) => Ok(state.clone()),
        (None, Some(heads)) => State::of_heads(heads),
        (None, None) => Ok(State::empty()),
    }
}

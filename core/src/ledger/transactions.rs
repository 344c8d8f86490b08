//! An audit that also keeps what each transaction was.

use std::fmt;

use crate::audit::acceptances::Acceptances;
use crate::audit::options::AuditOptions;
use crate::audit::report::AuditReport;
use crate::audit::run::numbered;
use crate::error::Error;
use crate::input::named::Input;
use crate::ledger::collector::{Collector, extract};
use crate::ledger::entry::LedgerEntry;
use crate::ledger::policy_approvals::PolicyApprovals;
use crate::ledger::row::TransactionRow;
use crate::trust::options::Rules;
use crate::verifier::Verifier;

/// An audit, and a row for each transaction in its input.
///
/// ```
/// # use counterfoil::*;
/// # let read = |name| std::fs::read(format!("../examples/evidence/{name}")).unwrap();
/// let verifier = Verifier::new(Keys::parse(read("keys.json"))?, Options::default())?;
/// let ledger = verifier.ledger(&[read("trust-record.json")], &AuditOptions::default())?;
/// ledger.audit().require_valid()?;
/// assert!(ledger.show(None)?.story.contains("amount 1250.5 INR"));
/// # Ok::<(), Error>(())
/// ```
#[must_use = "the audit may say that the evidence is not valid"]
pub struct Ledger {
    pub(super) audit: AuditReport,
    pub(super) entries: Vec<LedgerEntry>,
    pub(super) input_names: Vec<String>,
    pub(super) policy_approvals: PolicyApprovals,
    /// They may be of controls' exceptions too.
    pub(super) accepted: Acceptances,
    /// Those of the audit, by which a sample reads the inputs again.
    pub(super) rules: Rules,
}

impl Verifier {
    /// [`Verifier::audit`], which also keeps what each transaction was.
    ///
    /// Policies that come with one transaction's evidence and no policy approval serve for terms and decisions alone.
    pub fn ledger(&self, items: &[impl AsRef<[u8]> + Sync], options: &AuditOptions) -> Result<Ledger, Error> {
        self.ledger_inputs(numbered(items), options)
    }

    /// [`Verifier::ledger`] over streams.
    pub fn ledger_inputs<'a>(
        &self,
        inputs: impl IntoIterator<Item = Input<'a>, IntoIter: Send>,
        options: &AuditOptions,
    ) -> Result<Ledger, Error> {
        if !options.parts.is_empty() {
            return Err(Error::InvalidOption(
                "a part holds no business content, so a ledger needs the evidence itself".into(),
            ));
        }
        let mut collector = Collector::default();
        let audit = self.audit_observed(inputs, options, extract, &mut collector)?;
        let entries = collector.take_entries(&audit.faults);
        Ok(Ledger {
            audit,
            entries,
            input_names: collector.input_names,
            policy_approvals: collector.policy_approvals,
            accepted: options.accepted.clone(),
            rules: self.audit_rules(options),
        })
    }
}

impl Ledger {
    /// The audit on which every answer rests. Unless it passed, rows may be missing.
    pub fn audit(&self) -> &AuditReport {
        &self.audit
    }

    /// Names the files that the caller found and chose not to read, in the audit's `skipped`.
    pub fn set_skipped(&mut self, files: Vec<String>) {
        self.audit.skipped = files;
    }

    /// Every row, oldest first. Those with no signed time come last.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = TransactionRow> {
        self.entries.iter().map(|entry| self.row(entry))
    }

    /// The row at this position in [`Ledger::rows`].
    pub fn row_at(&self, position: usize) -> Option<TransactionRow> {
        self.entries.get(position).map(|entry| self.row(entry))
    }

    pub(super) fn row(&self, entry: &LedgerEntry) -> TransactionRow {
        entry.row(&self.audit.faults, |fault| fault.id.clone())
    }
}

impl fmt::Debug for Ledger {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Ledger({}, {} rows)", self.audit.verdict, self.entries.len())
    }
}

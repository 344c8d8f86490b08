//! One transaction's story, which is all of the ledger that a phone gets.

use counterfoil::Verdict;
use serde::Serialize;

use crate::audit::AuditOptions;
use crate::calls::{FfiItems, FfiVerifier};
use crate::convert::{failure, to_json, to_record};
use crate::records::{TimelineEntry, TransactionRow};
use crate::{CounterfoilError, Result, require_full_build};

/// One transaction in plain sentences, with its details.
#[derive(Serialize, uniffi::Record)]
pub(crate) struct TransactionStory {
    #[serde(flatten)]
    row: TransactionRow,
    /// A paragraph on each line. Text from the evidence is in quotes, with hidden characters spelled out.
    story: String,
    /// Its valid items, by signed time.
    timeline: Vec<TimelineEntry>,
    /// The verdict of the audit of all the items. Unless it is `valid`, a part of the story may be missing.
    #[serde(skip)]
    audit_verdict: Verdict,
    /// The message that `requireValid` throws, if it does.
    #[serde(skip)]
    failure: Option<String>,
}

#[uniffi::export]
impl TransactionStory {
    /// Throws unless the audit passed.
    fn require_valid(&self) -> Result<()> {
        match self.audit_verdict {
            Verdict::Valid => Ok(()),
            _ => Err(CounterfoilError::NotValid(self.failure.clone().unwrap_or_default())),
        }
    }

    /// The story as `counterfoil show` prints it with `--json`.
    fn to_json(&self) -> Result<String> {
        to_json(self)
    }
}

#[uniffi::export]
fn ffi_show(
    verifier: &FfiVerifier,
    items: &FfiItems,
    id: Option<String>,
    options: AuditOptions,
) -> Result<TransactionStory> {
    require_full_build()?;
    let ledger = verifier.0.ledger(&items.take(), &options.into_core(verifier.0.limits())?)?;
    let told = ledger.show(id.as_deref())?;
    Ok(TransactionStory {
        row: to_record(&told.row)?,
        story: told.story,
        timeline: to_record(&told.timeline)?,
        audit_verdict: ledger.audit().verdict,
        failure: failure(ledger.audit().require_valid()),
    })
}

//! One transaction's story, which is all of the ledger that a phone gets.

use counterfoil::Verdict;
use counterfoil::results::JsonText;
use serde::ser::Error as _;
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use crate::audit::{AuditOptions, Fault};
use crate::calls::{FfiItems, FfiVerifier};
use crate::mirror::{Mirror, mirror};
use crate::report::{Source, failure, to_json};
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

mirror! {
    /// One transaction. A member is absent where nothing valid and signed says.
    struct TransactionRow from counterfoil::ledger::TransactionRow<counterfoil::Fault> {
        /// It is only a claim if no item of the transaction is valid.
        business_transaction_id: Option<String>,
        /// The time of the decision, else of the intent, else of the earliest event, in UTC.
        time: Option<String>,
        caller: Option<String>,
        action: Option<String>,
        target: Option<String>,
        /// The request's parameters, as canonical JSON.
        #[serde(serialize_with = "verbatim")]
        parameters: Option<String>,
        policy: Option<PolicyVersion>,
        reason: Option<String>,
        /// A constant of `Outcome`.
        outcome: String,
        /// The outcome rests on a status that nobody signs.
        outcome_unsigned: bool,
        approved_by: Vec<String>,
        /// There is an approver, and every approver's signature verified.
        approval_checked: bool,
        /// The metadata of the other system's answer, as canonical JSON.
        #[serde(serialize_with = "verbatim")]
        response: Option<String>,
        authorization_id: Option<String>,
        /// This concerns states, which this library does not take. `toJson` prints it.
        seen_before: bool,
        /// `valid` unless an error touches the transaction.
        verdict: Verdict,
        faults: Vec<Fault>,
    }

    /// The policy that decided.
    struct PolicyVersion from counterfoil::ledger::PolicyVersion {
        name: String,
        version: Option<String>,
    }

    /// One valid item of a transaction. Its source's `file` is its position in the call, from 0.
    struct TimelineEntry from counterfoil::ledger::TimelineEntry {
        time: Option<String>,
        /// A constant of `Kind`.
        kind: String,
        /// What it shows, in a few words.
        shows: String,
        source: Source,
    }
}

impl Mirror<String> for JsonText {
    fn mirror(self) -> String {
        self.as_str().to_owned()
    }
}

fn verbatim<S: Serializer>(json: &Option<String>, serializer: S) -> Result<S::Ok, S::Error> {
    let value = json.as_deref().map(serde_json::from_str::<&RawValue>).transpose();
    value.map_err(S::Error::custom)?.serialize(serializer)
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
        row: told.row.mirror(),
        story: told.story,
        timeline: told.timeline.mirror(),
        audit_verdict: ledger.audit().verdict,
        failure: failure(ledger.audit().require_valid()),
    })
}

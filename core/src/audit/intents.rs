//! Intents that need someone's attention, or had it.

use std::fmt::Write;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::finding::Verdict;
use crate::kinds::facts::IntentText;
use crate::kinds::intent_state::{IntentState, NextStep, Resolution, next_step};
use crate::report::Source;
use crate::time;

/// An intent that is neither finalized nor resolved.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct OpenIntent {
    /// The transaction to look for in the target system.
    pub business_transaction_id: String,
    /// Its unsigned state. `None` when it came with neither a status nor a Trust Record.
    pub state: Option<IntentState>,
    /// What closes it.
    pub next_step: NextStep,
    /// The request to the gateway that does so. It never sends the action again.
    pub request: String,
    /// The action that may have run.
    pub action: Option<String>,
    /// Its target.
    pub target: Option<String>,
    /// When the intent was signed.
    pub created_at: Option<String>,
    /// The unsigned reason of an error.
    pub failure_reason: Option<String>,
    /// The intent's own verdict. An audit lists only valid ones; a query lists all.
    pub verdict: Verdict,
    /// Where it was read. One that only a state knows has no action or target, and the file `(an earlier period)`.
    pub source: Source,
}

/// An intent that a person closed. What they said is unsigned: a trail, not evidence.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ResolvedIntent {
    /// Its transaction.
    pub business_transaction_id: String,
    /// The signed action.
    pub action: Option<String>,
    /// The signed target.
    pub target: Option<String>,
    /// What the person said had happened.
    pub resolution: Option<Resolution>,
    /// What they said they had checked.
    pub resolution_note: Option<String>,
    /// Their caller id.
    pub resolved_by: Option<String>,
    /// When they said so.
    pub resolved_at: Option<String>,
    /// Where it was read.
    pub source: Source,
}

/// An intent that may have to be listed.
pub(crate) struct ListedIntent {
    pub(crate) transaction: String,
    pub(crate) text: IntentText,
    pub(crate) has_trust_record: bool,
    pub(crate) verdict: Verdict,
}

impl ListedIntent {
    pub(crate) fn state(&self) -> Option<IntentState> {
        self.text.status.as_ref().map(|status| status.state)
    }

    pub(crate) fn time(&self) -> Option<Timestamp> {
        time::parse(self.text.created_at.as_deref()?)
    }

    pub(crate) fn next_step(&self) -> Option<NextStep> {
        step_to_close(self.state(), self.has_trust_record)
    }

    pub(crate) fn open(self, source: Source) -> OpenIntent {
        let next_step = self.next_step().unwrap_or(NextStep::CheckThenResolve);
        let route = if next_step == NextStep::Finalize { "finalize" } else { "resolve" };
        OpenIntent {
            state: self.state(),
            next_step,
            request: format!("POST /execution-intents/{}/{route}", path_segment(&self.transaction)),
            business_transaction_id: self.transaction,
            action: self.text.action,
            target: self.text.target,
            created_at: self.text.created_at,
            failure_reason: self.text.status.and_then(|status| status.failure_reason),
            verdict: self.verdict,
            source,
        }
    }

    pub(crate) fn resolved(self, source: Source) -> ResolvedIntent {
        let status = self.text.status.unwrap_or_default();
        ResolvedIntent {
            business_transaction_id: self.transaction,
            action: self.text.action,
            target: self.text.target,
            resolution: status.resolution,
            resolution_note: status.resolution_note,
            resolved_by: status.resolved_by,
            resolved_at: status.resolved_at,
            source,
        }
    }
}

/// `None` for a closed intent. Without a status, only a Trust Record shows that it is closed.
pub(crate) fn step_to_close(state: Option<IntentState>, has_trust_record: bool) -> Option<NextStep> {
    let assumed = if has_trust_record { IntentState::Finalized } else { IntentState::Prepared };
    next_step(state.unwrap_or(assumed), has_trust_record)
}

/// Orders the states of copies exported at different times, so that the furthest is believed.
pub(crate) fn progress(state: Option<IntentState>) -> Option<usize> {
    use IntentState::{Errored, Finalized, Prepared, Released, Resolved};
    [Prepared, Errored, Released, Resolved, Finalized].iter().position(|&step| Some(step) == state)
}

/// Percent-encodes all that a URL or a shell would act on. Dots too, since `..` names another route.
fn path_segment(id: &str) -> String {
    id.bytes().fold(String::new(), |mut segment, byte| {
        let _ = match byte {
            b'-' | b'_' | b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' => segment.write_char(char::from(byte)),
            _ => write!(segment, "%{byte:02X}"),
        };
        segment
    })
}

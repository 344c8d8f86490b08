//! The unsigned status of an Execution Intent, and the steps that Parmana allows between its states.

use serde::{Deserialize, Serialize};

use crate::code::Code;
use crate::error::Error;
use crate::finding::Finding;
use crate::json::text::decode_text;
use crate::json::value::{Document, Value};
use crate::limits::Limits;
use crate::names::named_enum;

const MAX_NOTE_UTF16_UNITS: usize = 2000;

named_enum! {
    /// Where an intent stands. No signature covers it.
    pub enum IntentState {
        /// Stored. The action may or may not have been released.
        Prepared = "PREPARED",
        /// The connector answered, but no Trust Record was stored.
        Released = "RELEASED",
        /// The Trust Record was stored.
        Finalized = "FINALIZED",
        /// The release raised an error. The action may still have run.
        Errored = "ERRORED",
        /// A person checked the target system and said what happened.
        Resolved = "RESOLVED",
    }
}

named_enum! {
    /// What a person found in the target system.
    pub enum Resolution {
        /// The action did not run.
        NotExecuted = "NOT_EXECUTED",
        /// The action ran.
        Executed = "EXECUTED",
    }
}

named_enum! {
    /// How an intent's Trust Record came to be stored.
    pub enum FinalizationMode {
        /// By the original request.
        Inline = "INLINE",
        /// Rebuilt later from the connector's saved answer.
        Repaired = "REPAIRED",
    }
}

named_enum! {
    /// What closes an open intent. Neither step sends the action again.
    pub enum NextStep {
        /// Ask the gateway to finalize it.
        Finalize = "finalize",
        /// Check the target system, then resolve it with a note.
        CheckThenResolve = "check_then_resolve",
    }
}

impl NextStep {
    /// The step in words, for an operator.
    pub const fn advice(self) -> &'static str {
        match self {
            Self::Finalize => "Finalize it: that stores the Trust Record without calling the connector.",
            Self::CheckThenResolve => {
                "The action may have run. Check the target system, then resolve it with a note. Never send it again."
            }
        }
    }
}

/// What closes an intent in this state; `None` if it is closed.
///
/// ```
/// use counterfoil::{IntentState, NextStep, next_step};
/// assert_eq!(next_step(IntentState::Errored, false), Some(NextStep::CheckThenResolve));
/// assert_eq!(next_step(IntentState::Errored, true), Some(NextStep::Finalize));
/// ```
pub const fn next_step(state: IntentState, has_trust_record: bool) -> Option<NextStep> {
    match state {
        IntentState::Finalized | IntentState::Resolved => None,
        IntentState::Prepared | IntentState::Errored if !has_trust_record => Some(NextStep::CheckThenResolve),
        _ => Some(NextStep::Finalize),
    }
}

impl IntentState {
    /// Whether the intent is neither finalized nor resolved.
    pub const fn is_open(self) -> bool {
        next_step(self, false).is_some()
    }

    /// Whether Parmana's storage allows this change of state.
    pub const fn can_become(self, next: Self) -> bool {
        matches!(
            (self, next),
            (Self::Prepared, Self::Released | Self::Errored | Self::Resolved)
                | (Self::Errored, Self::Resolved)
                | (Self::Prepared | Self::Released | Self::Errored | Self::Resolved, Self::Finalized)
        )
    }
}

/// An intent's status. Each step gives a new one and clears no member; times are the caller's, as text.
///
/// ```
/// use counterfoil::{IntentState, IntentStatus, Resolution};
/// let errored = IntentStatus::default().fail("timeout")?;
/// assert!(errored.release("2026-10-05T09:00:00.000Z").is_err());
/// let resolved = errored.resolve(Resolution::NotExecuted, "No refund in the ledger", None, "2026-10-05T10:00:00.000Z", false)?;
/// assert_eq!(resolved.state, IntentState::Resolved);
/// # Ok::<(), counterfoil::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct IntentStatus {
    /// Where the intent stands.
    pub state: IntentState,
    /// When the connector's answer was saved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub released_at: Option<String>,
    /// When the Trust Record was stored.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub finalized_at: Option<String>,
    /// How it was stored.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub finalization_mode: Option<FinalizationMode>,
    /// Its id.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trust_record_id: Option<String>,
    /// The error that the release raised.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub failure_reason: Option<String>,
    /// What a person said had happened.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub resolution: Option<Resolution>,
    /// What they checked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub resolution_note: Option<String>,
    /// When they said so.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub resolved_at: Option<String>,
    /// Their caller id.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub resolved_by: Option<String>,
}

/// The status of an intent that has just been stored.
impl Default for IntentStatus {
    fn default() -> Self {
        Self {
            state: IntentState::Prepared,
            released_at: None,
            finalized_at: None,
            finalization_mode: None,
            trust_record_id: None,
            failure_reason: None,
            resolution: None,
            resolution_note: None,
            resolved_at: None,
            resolved_by: None,
        }
    }
}

impl IntentStatus {
    /// Reads the `status` of an API answer.
    pub fn parse(json: impl AsRef<[u8]>) -> Result<Self, Error> {
        let limits = Limits::default();
        let text = decode_text(json.as_ref(), limits.max_record_bytes).map_err(Finding::into_error)?;
        let document = Document::parse(&text, limits.max_depth).map_err(Finding::into_error)?;
        let message = "a status needs one of the five states, and a known resolution or mode where it has one.";
        Self::read(document.root()).ok_or_else(|| Finding::error(Code::MalformedRecord, "", message).into_error())
    }

    pub(crate) fn read(status: Value<'_>) -> Option<Self> {
        let text = |name| status.text(name).map(String::from);
        Some(Self {
            state: text("state")?.parse().ok()?,
            released_at: text("releasedAt"),
            finalized_at: text("finalizedAt"),
            finalization_mode: text("finalizationMode").map(|mode| mode.parse()).transpose().ok()?,
            trust_record_id: text("trustRecordId"),
            failure_reason: text("failureReason"),
            resolution: text("resolution").map(|resolution| resolution.parse()).transpose().ok()?,
            resolution_note: text("resolutionNote"),
            resolved_at: text("resolvedAt"),
            resolved_by: text("resolvedBy"),
        })
    }

    /// The connector answered.
    pub fn release(&self, at: &str) -> Result<Self, Error> {
        Ok(Self { released_at: Some(at.to_owned()), ..self.moved_to(IntentState::Released)? })
    }

    /// The release raised an error.
    pub fn fail(&self, reason: &str) -> Result<Self, Error> {
        Ok(Self { failure_reason: Some(reason.to_owned()), ..self.moved_to(IntentState::Errored)? })
    }

    /// Closes the intent with its Trust Record: one that exists already, or else one rebuilt from a saved answer,
    /// which only a released intent has. Finalizing again changes nothing.
    pub fn finalize(&self, trust_record_id: &str, at: &str, has_trust_record: bool) -> Result<Self, Error> {
        let mode = match (self.state, has_trust_record) {
            (IntentState::Finalized, true) => return Ok(self.clone()),
            (_, true) => FinalizationMode::Inline,
            (IntentState::Released, false) => FinalizationMode::Repaired,
            (state, false) => {
                let message =
                    format!("an intent that is {state} has no saved answer from which to rebuild a Trust Record");
                return Err(Error::InvalidTransition(message));
            }
        };
        Ok(Self {
            finalized_at: Some(at.to_owned()),
            finalization_mode: Some(mode),
            trust_record_id: Some(trust_record_id.to_owned()),
            ..self.moved_to(IntentState::Finalized)?
        })
    }

    /// Closes the intent with what a person found. The note is required. Resolving again keeps the first resolution.
    pub fn resolve(
        &self,
        resolution: Resolution,
        note: &str,
        by: Option<&str>,
        at: &str,
        has_trust_record: bool,
    ) -> Result<Self, Error> {
        if has_trust_record && self.state.is_open() {
            return Err(Error::InvalidTransition("a Trust Record exists, so finalize the intent instead".into()));
        }
        // JavaScript's idea of whitespace, as the server trims.
        let note = note.trim_matches(|c: char| c == '\u{feff}' || c.is_whitespace() && c != '\u{85}');
        if !(1..=MAX_NOTE_UTF16_UNITS).contains(&note.encode_utf16().count()) {
            let message =
                format!("a resolution needs a note of what was checked, {MAX_NOTE_UTF16_UNITS} characters at most");
            return Err(Error::InvalidOption(message));
        }
        if self.state == IntentState::Resolved {
            return Ok(self.clone());
        }
        Ok(Self {
            resolution: Some(resolution),
            resolution_note: Some(note.to_owned()),
            resolved_at: Some(at.to_owned()),
            resolved_by: by.map(str::to_owned),
            ..self.moved_to(IntentState::Resolved)?
        })
    }

    fn moved_to(&self, state: IntentState) -> Result<Self, Error> {
        match self.state.can_become(state) {
            true => Ok(Self { state, ..self.clone() }),
            false => Err(Error::InvalidTransition(format!("an intent that is {} cannot become {state}", self.state))),
        }
    }

    /// What is abnormal about this status, if anything.
    pub(super) fn irregularity(&self) -> Option<&'static str> {
        match self.state {
            IntentState::Finalized if self.failure_reason.is_some() || self.resolution.is_some() => Some(
                "the intent was finalized after it had errored or been resolved. Compare that with its Trust Record.",
            ),
            IntentState::Resolved if self.resolution.is_none() || self.resolution_note.is_none() => {
                Some("the intent is RESOLVED without the resolution and note that resolving requires.")
            }
            _ => None,
        }
    }
}

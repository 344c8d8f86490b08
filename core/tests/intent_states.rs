//! The state machine of an intent, against the gateway's rules.

use counterfoil::IntentState::{Errored, Finalized, Prepared, Released, Resolved};
use counterfoil::{Error, FinalizationMode, IntentState, IntentStatus, NextStep, Resolution, next_step};

const AT: &str = "2026-10-05T09:00:00.000Z";

fn status(state: IntentState) -> IntentStatus {
    let mut status = IntentStatus::default();
    status.state = state;
    status
}

fn resolve(status: &IntentStatus, note: &str, has_trust_record: bool) -> Result<IntentStatus, Error> {
    status.resolve(Resolution::Executed, note, Some("on-call"), AT, has_trust_record)
}

fn states_allowing(step: impl Fn(IntentStatus) -> Result<IntentStatus, Error>) -> Vec<IntentState> {
    IntentState::ALL.iter().copied().filter(|&state| step(status(state)).is_ok()).collect()
}

#[test]
fn each_step_is_allowed_from_exactly_these_states() {
    assert_eq!(states_allowing(|status| status.release(AT)), [Prepared]);
    assert_eq!(states_allowing(|status| status.fail("timeout")), [Prepared]);
    assert_eq!(states_allowing(|status| status.finalize("id", AT, false)), [Released]);
    assert_eq!(states_allowing(|status| status.finalize("id", AT, true)), IntentState::ALL);
    assert_eq!(states_allowing(|status| resolve(&status, "checked", false)), [Prepared, Errored, Resolved]);
    assert_eq!(states_allowing(|status| resolve(&status, "checked", true)), [Resolved]);
    assert!(!IntentState::ALL.iter().any(|&next| Finalized.can_become(next)));
}

#[test]
fn finalizing_says_how_and_happens_once() {
    let repaired = status(Prepared).release(AT).unwrap().finalize("first", AT, false).unwrap();
    assert_eq!(
        (repaired.finalization_mode, repaired.released_at.as_deref()),
        (Some(FinalizationMode::Repaired), Some(AT))
    );
    assert_eq!(repaired.finalize("second", AT, true), Ok(repaired));
    assert_eq!(status(Released).finalize("id", AT, true).unwrap().finalization_mode, Some(FinalizationMode::Inline));
}

#[test]
fn resolving_needs_a_note_clears_nothing_and_happens_once() {
    let errored = status(Prepared).fail("timeout").unwrap();
    for note in ["", " \n\u{feff}\u{a0}", &"😀".repeat(1001)] {
        assert_eq!(resolve(&errored, note, false).unwrap_err().code(), "invalid_option");
    }
    assert!(resolve(&errored, &format!(" {} ", "😀".repeat(1000)), false).is_ok());
    let resolved = resolve(&errored, " in the ledger\n", false).unwrap();
    assert_eq!(
        (resolved.resolution_note.as_deref(), resolved.failure_reason.as_deref()),
        (Some("in the ledger"), Some("timeout"))
    );
    assert_eq!(resolved.resolve(Resolution::NotExecuted, "again", None, AT, false).as_ref(), Ok(&resolved));
    assert_eq!(IntentStatus::parse(serde_json::to_string(&resolved).unwrap()), Ok(resolved));
    assert!(IntentStatus::parse(r#"{"state": "DONE"}"#).is_err());
}

#[test]
fn an_unknown_outcome_is_checked_and_never_sent_again() {
    let steps = |has_trust_record| {
        [Prepared, Errored, Released, Finalized, Resolved].map(|state| next_step(state, has_trust_record))
    };
    let (check, finalize) = (Some(NextStep::CheckThenResolve), Some(NextStep::Finalize));
    assert_eq!(steps(false), [check, check, finalize, None, None]);
    assert_eq!(steps(true), [finalize, finalize, finalize, None, None]);
    assert!(NextStep::CheckThenResolve.advice().ends_with("Never send it again."));
}

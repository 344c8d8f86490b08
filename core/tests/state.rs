//! States as a stored format: an old file opens, fault ids last, and damage is refused.
#![cfg(test)]

use std::fs;
use std::path::Path;

use counterfoil::*;
use sha2::{Digest, Sha256};

/// Saved by an audit of `damaged_day()`. It is never made again.
const STORED: &[u8] = include_bytes!("../../tests/stored/damaged-day.state");
const EVIDENCE: &str = "../tests/released/39659cf/evidence";

fn verifier() -> Verifier {
    let keys = Keys::parse(fs::read(format!("{EVIDENCE}/keys.json")).unwrap()).unwrap();
    Verifier::new(keys, Options::default()).unwrap()
}

fn files_in(folder: &Path) -> Vec<String> {
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let read = |path: &Path| if path.is_dir() { files_in(path) } else { vec![fs::read_to_string(path).unwrap()] };
    paths.iter().flat_map(|path| read(path)).collect()
}

fn honest_day() -> Vec<String> {
    files_in(&Path::new(EVIDENCE).join("day"))
}

/// Without its first Trust Record and a caller's third row, and with an altered refusal.
fn damaged_day() -> Vec<String> {
    let mut files = honest_day();
    files.remove(files.iter().position(|file| file.contains("trustRecordHash")).unwrap());
    files[0] =
        files[0].split_inclusive('\n').enumerate().filter(|&(line, _)| line != 3).map(|(_, text)| text).collect();
    let refusals = files.iter_mut().find(|file| file.contains("refusalRecordHash")).unwrap();
    *refusals = refusals.replacen("18500", "1850", 1);
    files
}

fn audit(files: &[String], state: Option<&[u8]>, complete: bool) -> Result<AuditReport, Error> {
    let mut options = AuditOptions::default();
    options.state = state.map(State::parse).transpose()?;
    options.save_state = true;
    options.complete = complete;
    verifier().audit(files, &options)
}

fn errors(report: &AuditReport) -> Vec<(&str, Code, FaultStatus)> {
    let errors = report.faults.iter().filter(|fault| fault.severity == Severity::Error);
    errors.map(|fault| (&*fault.id, fault.code, fault.status)).collect()
}

#[test]
fn a_stored_state_opens_whole_and_its_faults_keep_their_ids() {
    let fresh = audit(&damaged_day(), None, false).unwrap();
    let known: Vec<_> = errors(&fresh).into_iter().map(|(id, code, _)| (id, code, FaultStatus::Known)).collect();
    let codes: Vec<Code> = known.iter().map(|&(_, code, _)| code).collect();
    assert_eq!(codes, [Code::ChainGap, Code::TrustRecordMissing, Code::HashMismatch]);

    let again = audit(&damaged_day(), Some(STORED), true).unwrap();
    // The whole history must also have the record of the execution whose intent was never finalized.
    let (new, old) = errors(&again).into_iter().partition::<Vec<_>, _>(|error| error.2 == FaultStatus::New);
    assert_eq!((new.len(), new[0].1), (1, Code::TrustRecordMissing));
    assert_eq!((old, again.seen_before), (known, again.counts.valid));
    let mended = audit(&honest_day(), Some(STORED), true).unwrap();
    assert_eq!((mended.cleared.len(), mended.counts.valid - mended.seen_before), (2, 3));
}

#[test]
fn every_cut_and_every_changed_byte_is_refused() {
    let saved_now = audit(&honest_day(), Some(STORED), false).unwrap().state.unwrap().to_bytes();
    for state in [STORED, &saved_now] {
        assert!(State::parse(state).is_ok());
        for at in 0..state.len() {
            let mut edited = state.to_vec();
            edited[at] ^= 1;
            assert!(State::parse(edited).is_err() && State::parse(&state[..at]).is_err(), "at {at}");
        }
    }
}

#[test]
fn an_edit_under_a_fresh_digest_gives_a_report_or_an_error() {
    let (mut random, day) = (fastrand::Rng::with_seed(1), honest_day());
    let mut refused = 0;
    for _ in 0..1000 {
        let mut contents = STORED[..STORED.len() - 32].to_vec();
        for _ in 0..random.u8(1..4) {
            let at = random.usize(44..contents.len());
            let any_byte = random.u8(..);
            contents[at] = random.choice([0, 1, 0x7f, 0xff, any_byte]).unwrap();
        }
        let state = [&contents[..], &Sha256::digest(&contents)].concat();
        let files = [day[random.usize(..day.len())].clone()];
        if let Err(error) = audit(&files, Some(&state), random.bool()) {
            assert!(error.to_string().contains("so it was edited"), "{error}");
            refused += 1;
        }
    }
    assert!((1..1000).contains(&refused), "{refused}");
}

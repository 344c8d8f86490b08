//! An edited state is refused. If its digest is made again, an audit refuses it or saves a state that the next can use.
#![no_main]

use std::sync::LazyLock;

use counterfoil::{AuditOptions, AuditReport, Error, Keys, Options, State, Verifier};
use counterfoil_fuzz::example_file;
use sha2::{Digest, Sha256};

const FIRST_LINE: &[u8] = b"counterfoil-state/1\n";
const TRAILS: [&str; 6] = ["approvals", "caller-events", "execution-events", "intents", "refusals", "trust-records"];

static VERIFIER: LazyLock<Verifier> = LazyLock::new(|| {
    Verifier::new(Keys::parse(example_file("quarters/trust.json")).unwrap(), Options::default()).unwrap()
});
static QUARTERS: LazyLock<[[Vec<u8>; 6]; 3]> = LazyLock::new(|| {
    [1, 2, 3].map(|quarter| TRAILS.map(|trail| example_file(&format!("quarters/q{quarter}/{trail}.jsonl"))))
});

/// Corrects the length of the last section and the digest, so that edits reach the code which reads the sections.
fn resealed(file: &[u8]) -> Option<Vec<u8>> {
    let (lengths, rest) = file.strip_prefix(FIRST_LINE)?.split_first_chunk::<24>()?;
    let (sections, _digest) = rest.split_last_chunk::<32>()?;
    let mut earlier = lengths[..16].as_chunks().0.iter().map(|length| u64::from_le_bytes(*length));
    let last = earlier.try_fold(sections.len() as u64, u64::checked_sub)?;
    let contents = [FIRST_LINE, &lengths[..16], &last.to_le_bytes(), sections].concat();
    Some([&contents[..], &Sha256::digest(&contents)].concat())
}

fn audit(items: &[Vec<u8>], state: State, complete: bool) -> Result<AuditReport, Error> {
    let mut options = AuditOptions::default();
    (options.state, options.save_state, options.complete, options.keep_heads) = (Some(state), true, complete, true);
    VERIFIER.audit(items, &options)
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let sealed = resealed(bytes).unwrap_or_else(|| bytes.to_vec());
    assert!(sealed == bytes || State::parse(bytes).is_err());
    let Ok(state) = State::parse(sealed) else { return };
    // Checking signatures is slow, so most runs read one trail. The last byte is of the digest, and is free to vary.
    let choice = usize::from(bytes[bytes.len() - 1]);
    let (quarter, complete, trail) = (&QUARTERS[choice % 3], choice / 3 % 2 == 1, choice / 6 % 7);
    let Ok(report) = audit(quarter.get(trail..=trail).unwrap_or(quarter), state, complete) else { return };
    if let Some(saved) = report.state {
        assert_eq!(audit(&quarter[..1], State::parse(saved.to_bytes()).unwrap(), false).err(), None);
    }
});

//! Stamps and files of roots. Whatever passes as a stamp of the sample states what a genuine one states.
#![no_main]

use std::sync::LazyLock;

use counterfoil::{TimestampReport, TimestampRoots, verify_timestamp};

const DATA: &[u8] = include_bytes!("../../examples/timestamp/export.txt");
const GENUINE: [&[u8]; 2] =
    [include_bytes!("../../examples/timestamp/export.txt.tsr"), include_bytes!("../../examples/timestamp/second.tsr")];

static ROOTS: LazyLock<TimestampRoots> =
    LazyLock::new(|| TimestampRoots::parse(include_bytes!("../../examples/timestamp/root.pem")).unwrap());
static REPORTS: LazyLock<[TimestampReport; 2]> =
    LazyLock::new(|| GENUINE.map(|stamp| verify_timestamp(stamp, DATA, &ROOTS).unwrap()));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let report = verify_timestamp(bytes, DATA, &ROOTS).unwrap();
    assert!(!report.valid || REPORTS.contains(&report));
    if let Ok(roots) = TimestampRoots::parse(bytes) {
        assert!(!verify_timestamp(GENUINE[0], &b"other"[..], &roots).unwrap().valid);
    }
});

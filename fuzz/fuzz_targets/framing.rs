//! Reports do not depend on how a stream arrives, and no damage hides a good line that follows it.
#![no_main]

use std::io::Read;
use std::ops::ControlFlow;
use std::sync::LazyLock;

use counterfoil::{Input, Options, Report, Verifier, canonicalize};
use counterfoil_fuzz::{case_file, verifier};

/// The second has a limit that inputs reach.
static VERIFIERS: LazyLock<[Verifier; 2]> = LazyLock::new(|| {
    let mut tight = Options::default();
    tight.limits.max_record_bytes = 1200;
    [Options::default(), tight].map(verifier)
});
static GOOD: LazyLock<String> = LazyLock::new(|| canonicalize(case_file("intents/intent.json")).unwrap());

struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let most = self.1.min(buffer.len());
        self.0.read(&mut buffer[..most])
    }
}

fn reports(verifier: &Verifier, reader: impl Read + Send) -> Vec<Report> {
    let mut reports = Vec::new();
    verifier.verify_inputs([Input::new("", reader)], |reading| {
        assert!(!matches!(reading, counterfoil::Reading::Unreadable(_)));
        reports.extend(reading.into_report());
        ControlFlow::Continue(())
    });
    reports
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let verifier = &VERIFIERS[bytes.len() % 2];
    assert_eq!(reports(verifier, bytes), reports(verifier, Trickle(bytes, 1 + bytes.len() % 7)));
    let between = [GOOD.as_bytes(), b"\n", bytes, b"\n", GOOD.as_bytes(), b"\n"].concat();
    assert!(reports(verifier, &between[..]).iter().filter(|report| report.valid).count() >= 2);
});

//! Under any name, a file gives at least one input, and damage is a finding and never a failure to read.
#![no_main]

use std::io::Cursor;
use std::ops::ControlFlow;
use std::sync::LazyLock;

use counterfoil::{Keys, Options, ProviderStatement, Verifier};
use counterfoil_intake::{Digests, Format, Intake, IntakeOptions};

/// With no keys, no time goes into signatures.
static VERIFIER: LazyLock<Verifier> = LazyLock::new(|| Verifier::new(Keys::default(), Options::default()).unwrap());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for name in ["q.gz", "q.zst", "q.tar", "q.tar.gz", "q.tar.zst", "q.zip"] {
        let (intake, file) = (Intake::new(IntakeOptions::default()), Cursor::new(bytes.to_vec()));
        let mut count = 0;
        let inputs = intake.inputs(name, Format::of_named_file(name), file, Digests::Wanted).inspect(|_| count += 1);
        VERIFIER.verify_inputs(inputs, |reading| {
            assert!(!matches!(reading, counterfoil::Reading::Unreadable(_)));
            assert!(reading.into_report().is_none_or(|report| !report.valid));
            ControlFlow::Continue(())
        });
        assert!(count > 0, "{name}");
    }
    std::hint::black_box(ProviderStatement::from_csv(bytes).is_ok());
});

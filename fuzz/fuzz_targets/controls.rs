//! Files of controls. Whatever is read must also run, and account for every row of its population.
#![no_main]

use std::sync::LazyLock;

use counterfoil::ledger::{ControlStatus, RowResult};
use counterfoil::{AuditOptions, Controls, Keys, Ledger, Options, Verifier};
use counterfoil_fuzz::example_file;

static LEDGER: LazyLock<Ledger> = LazyLock::new(|| {
    let verifier = Verifier::new(Keys::parse(example_file("evidence/keys.json")).unwrap(), Options::default()).unwrap();
    let files = ["trust-records/orders-1038.json", "trust-records/orders-1060.json", "intents.jsonl", "refusals.json"];
    let evidence = files.map(|name| example_file(&format!("evidence/day/{name}")));
    verifier.ledger(&evidence, &AuditOptions::default()).unwrap()
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(controls) = Controls::parse(bytes) else { return };
    let report = LEDGER.controls(&controls, None, None).unwrap();
    for (control, result) in controls.list().iter().zip(&report.controls) {
        assert!(control.test_in_words().ends_with('.'));
        let entries = || result.exceptions.iter().chain(&result.untested);
        for row in &result.rows {
            let is_listed = entries().any(|entry| entry.positions.contains(&row.position));
            assert_eq!(is_listed, row.result != RowResult::Passed);
        }
        assert_eq!(result.status == ControlStatus::Held, result.population > 0 && result.passed == result.population);
    }
    LEDGER.population(&report).write_csv(&mut Vec::new()).unwrap();
});

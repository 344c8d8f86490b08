//! Options for one call, and the contract that bindings share.
#![allow(clippy::unwrap_used, reason = "test helpers")]

use counterfoil::binding::{Call, Given, Value, host};
use counterfoil::*;

const TARGET: &str = "/transaction/intent/target";
const AMOUNT: &str = "/transaction/intent/parameters/amount";

fn example(name: &str) -> Vec<u8> {
    std::fs::read(format!("../examples/evidence/{name}")).unwrap()
}

fn errors(verifier: &Verifier) -> Vec<Code> {
    let findings = verifier.verify(example("trust-record.json")).findings;
    findings.iter().filter(|finding| finding.severity == Severity::Error).map(|finding| finding.code).collect()
}

#[test]
fn options_for_one_call_are_laid_over_the_verifiers() {
    let mut options = Options::default();
    options.expect = Expect::default().value(TARGET, r#""orders/1""#);
    let verifier = Verifier::new(Keys::parse(example("keys.json")).unwrap(), options).unwrap();

    let other_pointer = verifier.expecting(Expect::default().value(AMOUNT, "1250.5")).unwrap();
    assert_eq!(errors(&other_pointer), [Code::ExpectationMismatch]);
    let mended = verifier.expecting(Expect::default().value(TARGET, r#""orders/1042""#)).unwrap();
    assert_eq!(errors(&mended), []);
    assert_eq!(errors(&mended.with_options(|options| options.require_hybrid = true).unwrap()), [Code::HybridRequired]);
    assert_eq!(errors(&verifier), [Code::ExpectationMismatch]);
    assert!(verifier.expecting(Expect::default().value("no pointer", "1")).is_err());
}

#[test]
fn an_option_of_another_call_or_form_is_refused() {
    assert!(Given::default().push(Call::Verify, "complete", Value::Flag(true)).is_err());
    let given = Given::from_members(Call::Verify, [("deep", Some(Value::Count(1)))]).unwrap();
    assert!(given.options().is_err());
}

#[test]
fn a_request_that_a_host_got_wrong_is_a_failure() {
    for request in ["", r#"{"unknown": {}}"#, r#"{"keyFingerprint": {"key": 0}}"#, r#"{"contract": {"more": 1}}"#] {
        assert!(host::answer(request, Vec::new(), &[]).unwrap_err().starts_with(r#"{"code":"internal""#), "{request}");
    }
}

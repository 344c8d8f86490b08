//! The check that an endpoint makes before it acts on a release.
#![cfg(test)]

mod support;

use std::time::{Duration, SystemTime};

use counterfoil::binding::DEFAULT_RELEASE_CLOCK_SKEW;
use counterfoil::{Keys, Receiver, ReleaseVerification, verify_parmana_release};
use serde_json::{Value, json};
use support::example;

fn body() -> Value {
    example("release.json").parse().unwrap()
}

/// The sample's own endpoint, so long after its release expired.
fn endpoint(late_by: Duration) -> Receiver {
    let release = &body()["release"];
    let expiry: jiff::Timestamp = release["expiresAt"].as_str().unwrap().parse().unwrap();
    Receiver::new(release["audience"].as_str().unwrap(), SystemTime::try_from(expiry).unwrap() + late_by)
}

fn check(body: &Value, receiver: &Receiver) -> ReleaseVerification {
    verify_parmana_release(body.to_string(), &Keys::parse(example("keys.json")).unwrap(), receiver)
}

#[test]
fn a_genuine_release_is_handed_back_without_what_lies_beside_it() {
    let mut sent = body();
    sent["parameters"] = json!({"amount": 1});
    let checked = check(&sent, &endpoint(Duration::ZERO));
    assert_eq!((checked.valid, checked.errors.len()), (true, 0));
    assert_eq!(checked.release.unwrap().parse::<Value>().unwrap(), sent["release"]);
    assert_eq!(checked.business_transaction_id.as_deref(), sent["release"]["businessTransactionId"].as_str());
}

#[test]
fn the_skew_is_allowed_to_its_last_moment() {
    assert!(check(&body(), &endpoint(DEFAULT_RELEASE_CLOCK_SKEW)).valid);
    let mut late = endpoint(DEFAULT_RELEASE_CLOCK_SKEW + Duration::from_micros(1));
    assert!(check(&body(), &late).errors[0].contains("expired"));
    late.clock_skew = Duration::MAX;
    assert!(check(&body(), &late).valid);
}

#[test]
fn every_failure_is_collected_in_order_and_nothing_is_handed_back() {
    let mut sent = body();
    (sent["release"]["version"], sent["release"]["approvedBy"]) = (json!(true), json!({}));
    let mut elsewhere = endpoint(Duration::from_secs(31));
    elsewhere.audience.push('/');
    let checked = check(&sent, &elsewhere);
    assert_eq!((checked.valid, checked.release, checked.business_transaction_id), (false, None, None));
    let causes = ["version", "approvedBy", "signature", "audience", "expired"];
    assert_eq!(checked.errors.len(), causes.len(), "{:?}", checked.errors);
    assert!(checked.errors.iter().zip(causes).all(|(error, cause)| error.contains(cause)), "{:?}", checked.errors);
}

#[test]
fn a_body_that_readers_disagree_on_is_refused() {
    let keys = Keys::parse(example("keys.json")).unwrap();
    let twice = example("release.json").replacen("\"amount\"", "\"amount\": 1, \"amount\"", 1);
    for sent in [twice.as_str(), "", "[]", r#"{"release": {}}"#] {
        let checked = verify_parmana_release(sent, &keys, &endpoint(Duration::ZERO));
        assert_eq!((checked.valid, checked.errors.len()), (false, 1), "{sent}");
    }
}

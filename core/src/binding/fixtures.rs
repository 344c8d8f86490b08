//! The testing gateway, for a binding that keeps only its seed and the number of calls so far.

use serde::Deserialize;

use crate::error::Error;
use crate::sign::gateway::calls::Gateway;
use crate::sign::gateway::request::Request;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Wanted {
    PublicKeys,
    PublicKeysAfterRotation,
    ApproverKeys,
    Policy,
    Record(Request),
    Refusal(Request),
    Release(String, Request),
    History(usize, Request),
}

/// The JSON of what is `wanted`, which is JSON too: `"publicKeys"`, or `{"release": [audience, request]}`.
pub fn fixture(seed: &str, call: u64, wanted: &str) -> Result<String, Error> {
    // By way of a value, so that a fault names no line of a text that the caller never wrote.
    let wanted = serde_json::from_str(wanted).and_then(serde_json::from_value);
    let mut gateway = Gateway::for_call(seed.as_bytes(), call);
    match wanted.map_err(|fault| Error::InvalidOption(fault.to_string()))? {
        Wanted::PublicKeys => Ok(gateway.public_keys()),
        Wanted::PublicKeysAfterRotation => Ok(gateway.public_keys_after_rotation()),
        Wanted::ApproverKeys => Ok(gateway.approver_keys()),
        Wanted::Policy => Ok(gateway.policy()),
        Wanted::Record(request) => gateway.record(&request),
        Wanted::Refusal(request) => gateway.refusal(&request),
        Wanted::Release(audience, request) => gateway.release(&audience, &request),
        Wanted::History(count, request) => Ok(format!("[{}]", gateway.history(count, &request)?.join(","))),
    }
}

//! The keys in the page's own boxes. No other file is ever read as one.

use std::collections::BTreeMap;
use std::fmt::Display;

use counterfoil::{Keys, Options, Verifier, parse_approver_keys};
use serde_json::{Value, json};

use super::given::Given;
use super::holding::{self, Holding};
use super::host_file::HostFile;

/// Past the core's limit for a key file, so that the core refuses a larger one.
const MAX_KEY_FILE_BYTES: usize = 64 << 20;

const FINGERPRINT_DIGITS: usize = 64;
/// An approver's key may be in any form.
const ANY_KEYS: &[Holding] = &[Holding::Keys, Holding::ApproverKeys];

const UNCONFIRMED_KEY: &str = "a key has none of the fingerprints that you gave. Give one for every key, and do not \
                               trust a key whose fingerprint its owner does not confirm";

/// A verifier with the gateway's and the approvers' keys.
pub fn verifier(given: &Given, mut options: Options) -> Result<Verifier, String> {
    options.approver_keys = of_approvers(given)?;
    Verifier::new(pinned(given)?, options).map_err(|error| error.to_string())
}

/// The keys, unless fingerprints were given and one of them has none of those.
pub fn pinned(given: &Given) -> Result<Keys, String> {
    let (keys, pins) = (load(given)?, pins(given));
    if !pins.is_empty() {
        // With no key, only a misspelt fingerprint can fail.
        Keys::default().require_fingerprints(&pins).map_err(|error| error.to_string())?;
        keys.require_fingerprints(&pins).map_err(|_| UNCONFIRMED_KEY)?;
    }
    Ok(keys)
}

fn of_approvers(given: &Given) -> Result<BTreeMap<String, Keys>, String> {
    let mut approvers: BTreeMap<String, Keys> = BTreeMap::new();
    for file in &given.approver_keys {
        let bytes = file.read_at_most(MAX_KEY_FILE_BYTES)?;
        if let Some(approver) = file.owner.as_deref().map(str::trim).filter(|owner| !owner.is_empty()) {
            approvers
                .entry(approver.to_owned())
                .or_default()
                .add(None, bytes)
                .map_err(|error| unusable(file, ANY_KEYS, error))?;
            continue;
        }
        let advice = "If the file does not name its approver, type the approver's id beside it. The gateway's own keys \
                      go under Public keys";
        for (approver, keys) in
            parse_approver_keys(bytes).map_err(|error| unusable(file, ANY_KEYS, format!("{error}. {advice}")))?
        {
            approvers.entry(approver).or_default().merge(keys);
        }
    }
    Ok(approvers)
}

/// Each key with its fingerprint, and whatever keeps the keys from being used.
pub fn view(given: &Given) -> Value {
    let (keys, pins) = (load(given).unwrap_or_default(), pins(given));
    let can_compare = !pins.is_empty() && Keys::default().require_fingerprints(&pins).is_ok();
    let matches = |pem: String| Keys::parse(pem).and_then(|key| key.require_fingerprints(&pins)).is_ok();
    let listed = keys.list().into_iter().zip(keys.to_pems());
    let approvers = of_approvers(given);
    let of_approver = |(name, keys): (&String, &Keys)| {
        Vec::from_iter(keys.list().into_iter().map(|key| json!({ "key": key, "approver": name })))
    };
    json!({
        "keys": Vec::from_iter(listed.map(|(key, pem)| json!({ "key": key, "matches": can_compare.then(|| matches(pem)) }))),
        "approverKeys": Vec::from_iter(approvers.iter().flatten().flat_map(of_approver)),
        "caution": given.keys.iter().find(|file| pins.is_empty() && file.is_among(&given.evidence)).map(came_with_evidence),
        "problem": pinned(given).err().or(approvers.err()),
    })
}

fn came_with_evidence(file: &HostFile) -> String {
    format!(
        "{} is also among the evidence. Whoever could forge the evidence could supply a key that fits, so compare its \
         fingerprint with one that you obtained elsewhere.",
        file.name
    )
}

fn load(given: &Given) -> Result<Keys, String> {
    let mut keys = Keys::default();
    for file in &given.keys {
        keys.add(None, file.read_at_most(MAX_KEY_FILE_BYTES)?)
            .map_err(|error| unusable(file, &[Holding::Keys], error))?;
    }
    Ok(keys)
}

/// A fingerprint may be written in groups, so only a comma, a label or its length ends one.
fn pins(given: &Given) -> Vec<String> {
    let typed = given.fingerprints.to_lowercase().replace('-', "").replace("sha256", ",");
    let digits = |pin: &str| Vec::from_iter(pin.chars().filter(|&mark| !mark.is_whitespace() && mark != ':'));
    let pins = Vec::from_iter(typed.split([',', ';']).map(digits));
    pins.iter()
        .flat_map(|it| it.chunks(FINGERPRINT_DIGITS))
        .map(|it| format!("sha256:{}", String::from_iter(it)))
        .collect()
}

fn unusable(file: &HostFile, wanted: &[Holding], cause: impl Display) -> String {
    holding::explain(file, wanted, format!("cannot use the keys in {}: {cause}", file.name))
}

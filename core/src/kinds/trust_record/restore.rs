//! What Parmana's tables lose of a Trust Record, put back for a record that `collect-script` rebuilt from them.

use crate::check::artifact::Artifact;
use crate::code::Code;
use crate::finding::{Finding, Severity};
use crate::json::value::Value;
use crate::json::write::Object;
use crate::kinds::description::OtherReading;
use crate::kinds::trust_record::anchor::derive_anchor;

/// The `collected` member of the script's wrapper. A record as the API serves it is never repaired.
const COLLECTED: &str = "counterfoil-collect/1";

/// One member as it may have been signed.
struct Repair {
    member: &'static str,
    /// `None` takes the member out.
    json: Option<String>,
    description: &'static str,
}

fn is_collected(artifact: &Artifact<'_>) -> bool {
    artifact.wrapper.and_then(|wrapper| wrapper.text("collected")).as_deref() == Some(COLLECTED)
}

/// Whether the record may have lost its single `signature` with the column that held it.
pub(super) fn has_lost_single_signature(artifact: &Artifact<'_>) -> bool {
    is_collected(artifact) && artifact.value.present("signature").is_none()
}

/// Every combination of the repairs that could apply, the fewest first.
pub(super) fn other_readings(artifact: &Artifact<'_>) -> Vec<OtherReading> {
    if !is_collected(artifact) {
        return Vec::new();
    }
    let repairs = possible_repairs(artifact.value);
    let mut combinations: Vec<Vec<&Repair>> = vec![Vec::new()];
    for repair in &repairs {
        let with_it: Vec<_> = combinations.iter().map(|others| [others.as_slice(), &[repair]].concat()).collect();
        combinations.extend(with_it);
    }
    combinations.sort_by_key(Vec::len);
    combinations[1..].iter().map(|repairs| reading(artifact, repairs)).collect()
}

fn possible_repairs(record: Value<'_>) -> Vec<Repair> {
    let mut repairs = Vec::new();
    let mut consider = |member, json, description| repairs.push(Repair { member, json, description });
    match record.get("overrides").map(Value::to_text).as_deref() {
        None => consider("overrides", Some("[]".to_owned()), "with an empty `overrides`"),
        Some("[]") => consider("overrides", None, "without its empty `overrides`"),
        Some(_) => {}
    }
    // Earlier versions sign neither of the others.
    if record.get("schemaVersion").and_then(Value::as_u64) != Some(3) {
        return repairs;
    }
    if let Some(anchor) = derive_anchor(record).filter(|_| record.get("evidenceAnchor").is_none()) {
        consider("evidenceAnchor", Some(anchor), "with the `evidenceAnchor` that its content gives");
    }
    if let Some(created_at) = record.get("createdAt").filter(|&time| Some(time) != record.get("updatedAt")) {
        consider("updatedAt", Some(created_at.to_text()), "with `updatedAt` equal to `createdAt`");
    }
    repairs
}

fn reading(artifact: &Artifact<'_>, repairs: &[&Repair]) -> OtherReading {
    let members: Vec<&str> = repairs.iter().map(|repair| repair.member).collect();
    let mut record = Object::select(artifact.value, |name| !name.is_in(&members));
    for repair in repairs {
        if let Some(json) = &repair.json {
            record = record.with_canonical(repair.member, json.as_str());
        }
    }
    let descriptions: Vec<&str> = repairs.iter().map(|repair| repair.description).collect();
    let message =
        format!("the database did not keep this record as it was signed. It verifies {}.", descriptions.join(", and "));
    OtherReading {
        json: record.to_text(),
        note: Some(Finding::new(Severity::Note, Code::RecordRestored, artifact.root, message)),
        set_aside: members.into_iter().filter(|member| artifact.value.get(member).is_some()).collect(),
    }
}

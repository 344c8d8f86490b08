//! What an answer rests on: the audit, its inputs and keys, and all that was not seen.

use std::collections::HashSet;

use counterfoil::ledger::BlindSpots;
use counterfoil::{AuditReport, Code, RowFilter, Trail};
use sha2::{Digest, Sha256};

use crate::omissions::Omissions;
use crate::{audit as wording, counted, words};

/// Labels and their values.
pub type Basis = Vec<(&'static str, String)>;

const AUDIT_FAILED: &str = "The audit did not pass, so rows may be missing. `counterfoil audit` lists its faults.";

/// What a reader must know beside the answer.
pub fn remarks(audit: &AuditReport, blind_spots: BlindSpots) -> Vec<String> {
    [caveats(audit, blind_spots), omissions(audit).lines(), wording::states(audit)].concat()
}

/// None of them names a file.
fn caveats(audit: &AuditReport, blind_spots: BlindSpots) -> Vec<String> {
    let gives_rows = |trail: &&Trail| !matches!(trail, Trail::CallerEvents | Trail::PolicyApprovals);
    let missing: Vec<&str> = audit.missing_trails.iter().filter(gives_rows).map(|trail| trail.label()).collect();
    let accepted = audit.faults.iter().filter(|fault| fault.acceptance.is_some()).count();
    let mut lines = blind_spots.sentences();
    lines.extend((!missing.is_empty()).then(|| format!("Not supplied: {}.", missing.join(", "))));
    lines.extend((accepted > 0).then(|| format!("The audit has {}.", counted(accepted, "accepted fault"))));
    lines.extend((!audit.valid).then(|| AUDIT_FAILED.to_owned()));
    lines
}

fn omissions(audit: &AuditReport) -> Omissions {
    let mut omissions = Omissions { skipped: audit.skipped.clone(), ..Omissions::default() };
    for finding in &audit.findings {
        let sources = finding.sources.iter().cloned();
        match finding.code {
            Code::EmptyInput => omissions.empty.extend(sources),
            Code::FileNotRead | Code::LimitExceeded => {
                omissions.unread.extend(sources.map(|at| (at, finding.finding.clone())))
            }
            _ => {}
        }
    }
    omissions
}

/// The verdict, the keys and the config file.
pub fn of_audit(audit: &AuditReport) -> Basis {
    let keys = audit
        .signers
        .iter()
        .map(|key| ("Signing key", format!("{} ({}) {}", key.key_id, key.algorithm, key.fingerprint)));
    let approvers = audit.approver_keys.iter().flat_map(|(name, keys)| keys.iter().map(move |key| (name, key)));
    let approvers = approvers.map(|(name, key)| ("Approver's key", format!("{name} {}", key.fingerprint)));
    [("Audit's verdict", audit.verdict.to_string()), ("Audited", wording::scope(audit))]
        .into_iter()
        .chain(keys)
        .chain(approvers)
        .chain(audit.config_sha256.clone().map(|digest| ("Config (SHA-256)", digest)))
        .collect()
}

/// Which inputs are named. A sample's reader may not learn of another transaction from a file's name.
pub enum FileNames<'a> {
    Given,
    AllBut(HashSet<&'a str>),
}

/// All that ties a workbook to its evidence.
pub fn of_selection(audit: &AuditReport, filter: &RowFilter, blind_spots: BlindSpots, names: FileNames<'_>) -> Basis {
    let mut basis = of_audit(audit);
    basis.extend(filter.since.clone().map(|time| ("Since", time)));
    basis.extend(filter.until.clone().map(|time| ("Until", time)));
    basis.extend(filter.conditions.iter().map(|condition| ("Where", condition.clone())));
    let (notes, withheld) = match names {
        FileNames::Given => (remarks(audit, blind_spots), HashSet::new()),
        FileNames::AllBut(withheld) => (caveats(audit, blind_spots), withheld),
    };
    basis.extend(notes.into_iter().map(|note| ("Note", note)));
    basis.extend(audit.inputs.iter().map(|input| {
        let name = if withheld.contains(&*input.file) { "(the file of another transaction)" } else { &input.file };
        let stamp = wording::stamp(input).map(|it| format!(" ({it})")).unwrap_or_default();
        ("Input (SHA-256)", format!("{}  {name}{stamp}", input.sha256))
    }));
    let policies = audit.policies.iter().map(|it| format!("{}  {} {}", it.content_hash, it.name, it.version));
    basis.extend(policies.map(|policy| ("Policy (content hash)", policy)));
    let rules = words::of_rules(&audit.options).into_iter().map(|(label, value)| format!("{label}: {value}"));
    basis.push(("Rules", Vec::from_iter(rules).join(". ")));
    basis.extend(AuditReport::NOT_PROVED.iter().map(|&limit| ("An audit does not prove", limit.to_owned())));
    let version = &audit.tool_version;
    basis.push((
        "Made by",
        format!("Counterfoil {version}, which is independent of Parmana and CarryFrame. This file is not signed."),
    ));
    basis
}

/// In hex.
pub fn sha256(file: &[u8]) -> String {
    Sha256::digest(file).iter().map(|byte| format!("{byte:02x}")).collect()
}

//! All that the reader has given, and the core's options that it stands for.

use std::time::{Duration, SystemTime};

use counterfoil::{Acceptances, AuditOptions, Limits, Options, Policy, State, TimestampRoots};
use serde::Deserialize;

use super::holding::{self, Holding};
use super::host_file::{HostFile, Origin};

const MAX_STATE_BYTES: usize = 1 << 30;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Given {
    pub evidence: Vec<HostFile>,
    pub keys: Vec<HostFile>,
    pub approver_keys: Vec<HostFile>,
    policies: Vec<HostFile>,
    state: Option<HostFile>,
    accepted: Option<HostFile>,
    /// They add to those in the file.
    accepted_here: Vec<AcceptedHere>,
    pub controls: Option<HostFile>,
    pub statements: Vec<HostFile>,
    witnesses: Vec<HostFile>,
    timestamp_roots: Vec<HostFile>,
    /// Those obtained elsewhere, as they were typed.
    pub fingerprints: String,
    /// Files and members to leave out, named as the page shows them.
    pub excluded: Vec<String>,
    rules: Rules,
}

#[derive(Deserialize)]
struct AcceptedHere {
    id: String,
    by: String,
    reason: String,
    /// Milliseconds since 1970.
    at: u64,
}

/// What a `policy.json` calls itself.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct PolicyName {
    policy_id: String,
    policy_version: String,
}

/// Each is the command's flag of that name.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Rules {
    save_state: bool,
    complete: bool,
    accept_starts: bool,
    allow_unsigned: bool,
    fail_on_warning: bool,
    require_hybrid: bool,
}

impl Given {
    /// All but the approvers' keys. With no audit to apply them, `verify` takes the policies and `fail_on` of
    /// `instead_of_audit` itself.
    pub fn options(&self, instead_of_audit: Option<&AuditOptions>) -> Result<Options, String> {
        let mut options = Options::default();
        options.threads = 1;
        options.require_hybrid = self.rules.require_hybrid;
        let witness = |file| holding::parse(file, Holding::State, MAX_STATE_BYTES, |it| State::parse(it)?.to_witness());
        options.witnesses = self.witnesses.iter().map(witness).collect::<Result<_, _>>()?;
        options.timestamp_roots = self.timestamp_roots()?;
        // As in the audit, from which a record gets its story.
        if let Some(audit) = instead_of_audit {
            options.fail_on.clone_from(&audit.fail_on);
            options.policies.clone_from(&audit.policies);
        }
        Ok(options)
    }

    pub fn timestamp_roots(&self) -> Result<TimestampRoots, String> {
        let mut roots = TimestampRoots::default();
        for file in &self.timestamp_roots {
            roots.merge(holding::parse(file, Holding::Certificates, TimestampRoots::MAX_BYTES, TimestampRoots::parse)?);
        }
        Ok(roots)
    }

    pub fn audit_options(&self) -> Result<AuditOptions, String> {
        let mut options = AuditOptions::default();
        options.keep_detail = true;
        options.save_state = self.rules.save_state;
        options.complete = self.rules.complete;
        options.accept_starts = self.rules.accept_starts;
        options.allow_unsigned = self.rules.allow_unsigned;
        options.fail_on = Vec::from_iter(self.rules.fail_on_warning.then(|| "warning".to_owned()));
        options.policies = self.read_policies()?;
        if let Some(file) = &self.state {
            options.state = Some(holding::parse(file, Holding::State, MAX_STATE_BYTES, State::parse)?);
        }
        if let Some(file) = &self.accepted {
            options.accepted = holding::parse(file, Holding::Acceptances, Acceptances::MAX_BYTES, Acceptances::parse)?;
        }
        for AcceptedHere { id, by, reason, at } in &self.accepted_here {
            let at = SystemTime::UNIX_EPOCH + Duration::from_millis(*at);
            options.accepted.accept_at(id, by, reason, at).map_err(|error| error.to_string())?;
        }
        Ok(options)
    }

    /// Whether anything was given that only an audit heeds.
    pub fn asks_for_audit(&self) -> bool {
        let Rules { save_state, complete, accept_starts, allow_unsigned, .. } = self.rules;
        let has_file = self.state.is_some() || self.accepted.is_some() || self.controls.is_some();
        let has_list = !self.statements.is_empty() || !self.accepted_here.is_empty();
        has_file || has_list || save_state || complete || accept_starts || allow_unsigned
    }

    /// The files that are never evidence.
    pub fn own_files(&self) -> impl Iterator<Item = &HostFile> {
        let single = [&self.state, &self.accepted, &self.controls].into_iter().flatten();
        let lists =
            [&self.keys, &self.approver_keys, &self.policies, &self.statements, &self.witnesses, &self.timestamp_roots];
        lists.into_iter().flatten().chain(single)
    }

    /// Reads folders of `<name>/<version>/policy.json`, such files by themselves, and those that the script of `collect-script` writes.
    fn read_policies(&self) -> Result<Vec<Policy>, String> {
        let (limits, mut policies) = (Limits::default(), Vec::new());
        let mut files: Vec<_> = self.policies.iter().map(|file| (Vec::from_iter(file.name.split('/')), file)).collect();
        files.sort_by(|(one, _), (other, _)| one.cmp(other));
        for given in files.chunk_by(|(one, _), (other, _)| one.first() == other.first()) {
            let count_before = policies.len();
            for (path, file) in given {
                if file.origin == Origin::Named {
                    let parse = |json: Vec<u8>| match serde_json::from_slice::<PolicyName>(&json) {
                        Ok(name) => Ok(vec![Policy::new(name.policy_id, name.policy_version, json)]),
                        Err(_) => Policy::parse_all(json, &limits),
                    };
                    policies.extend(holding::parse(file, Holding::Policies, limits.max_export_bytes, parse)?);
                } else if let [_, name, version, "policy.json"] | [name, version, "policy.json"] = path[..] {
                    policies.push(Policy::new(name, version, file.read_at_most(limits.max_record_bytes)?));
                }
            }
            let (path, file) = &given[0];
            if file.origin != Origin::Named && policies.len() == count_before {
                return Err(format!("{} holds no <name>/<version>/policy.json", path[0]));
            }
        }
        Ok(policies)
    }
}

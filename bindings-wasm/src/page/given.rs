//! All that the reader has given, and the core's options that it stands for.

use counterfoil::{Acceptances, AuditOptions, Limits, Options, Policy, State};
use serde::Deserialize;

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
    pub statement: Option<HostFile>,
    /// Those obtained elsewhere, as they were typed.
    pub fingerprints: String,
    /// Files and members to leave out, named as the page shows them.
    pub excluded: Vec<String>,
    rules: Rules,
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
    pub fn options(&self, instead_of_audit: Option<&AuditOptions>) -> Options {
        let mut options = Options::default();
        options.threads = 1;
        options.require_hybrid = self.rules.require_hybrid;
        // As in the audit, from which a record gets its story.
        if let Some(audit) = instead_of_audit {
            options.fail_on.clone_from(&audit.fail_on);
            options.policies.clone_from(&audit.policies);
        }
        options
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
            options.state = Some(State::parse(file.read_at_most(MAX_STATE_BYTES)?).map_err(|error| file.blame(error))?);
        }
        if let Some(file) = &self.accepted {
            let json = file.read_at_most(Acceptances::MAX_BYTES)?;
            options.accepted = Acceptances::parse(json).map_err(|error| file.blame(error))?;
        }
        Ok(options)
    }

    /// Whether anything was given that only an audit heeds.
    pub fn asks_for_audit(&self) -> bool {
        let Rules { save_state, complete, accept_starts, allow_unsigned, .. } = self.rules;
        let has_file = self.state.is_some() || self.accepted.is_some() || self.statement.is_some();
        has_file || save_state || complete || accept_starts || allow_unsigned
    }

    /// The files that are never evidence.
    pub fn own_files(&self) -> impl Iterator<Item = &HostFile> {
        let single = [&self.state, &self.accepted, &self.statement].into_iter().flatten();
        self.keys.iter().chain(&self.approver_keys).chain(&self.policies).chain(single)
    }

    /// Reads folders of `<name>/<version>/policy.json`, and the files that the script of `collect-script` writes.
    fn read_policies(&self) -> Result<Vec<Policy>, String> {
        let (limits, mut policies) = (Limits::default(), Vec::new());
        let mut files: Vec<_> = self.policies.iter().map(|file| (Vec::from_iter(file.name.split('/')), file)).collect();
        files.sort_by(|(one, _), (other, _)| one.cmp(other));
        for given in files.chunk_by(|(one, _), (other, _)| one.first() == other.first()) {
            let count_before = policies.len();
            for (path, file) in given {
                if file.origin == Origin::Named {
                    let json = file.read_at_most(limits.max_export_bytes)?;
                    policies.extend(Policy::parse_all(json, &limits).map_err(|error| file.blame(error))?);
                } else if let [_, name, version, "policy.json"] = path[..] {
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

//! The core's options, from the JSON that `lib/options.js` writes.

use counterfoil::{AuditOptions, EarlierRoot, Error, ExportOptions, Heads, Limits, Options, Policy};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::call::Text;
use crate::keys::{self, KeySource};

/// The options as JSON, and beside them each approver's keys.
pub type OptionSource<'a> = Option<(String, Vec<(String, KeySource<'a>)>)>;

/// The flags as JSON, the saved heads, and each policy's name, version and content.
pub type AuditSource<'a> = (String, Option<Text<'a>>, Vec<(String, String, Text<'a>)>);

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct GivenLimits {
    max_record_bytes: Option<usize>,
    max_export_bytes: Option<usize>,
    max_depth: Option<usize>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Given {
    deep: bool,
    require_hybrid: bool,
    hybrid_required_from: Option<String>,
    require_full_coverage: bool,
    expect: GivenExpect,
    threads: usize,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct GivenExpect {
    kind: Option<String>,
    values: Vec<(String, String)>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct GivenAudit {
    complete: bool,
    accept_starts: bool,
    allow_unsigned: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct GivenExport {
    fingerprint: Option<String>,
    earlier_root: Option<EarlierRoot>,
}

fn read<T: DeserializeOwned>(json: &str) -> Result<T, Error> {
    serde_json::from_str(json).map_err(|fault| Error::InvalidOption(fault.to_string()))
}

/// `limits`, with any that `json` gives in their place.
pub fn limits(json: &str, mut limits: Limits) -> Result<Limits, Error> {
    let given: GivenLimits = read(json)?;
    limits.max_record_bytes = given.max_record_bytes.unwrap_or(limits.max_record_bytes);
    limits.max_export_bytes = given.max_export_bytes.unwrap_or(limits.max_export_bytes);
    limits.max_depth = given.max_depth.unwrap_or(limits.max_depth);
    Ok(limits)
}

pub fn options(source: OptionSource<'_>) -> Result<Options, Error> {
    let mut options = Options::default();
    let Some((json, approvers)) = source else { return Ok(options) };
    let given: Given = read(&json)?;
    options.deep = given.deep;
    options.require_hybrid = given.require_hybrid;
    options.hybrid_required_from = given.hybrid_required_from;
    options.require_full_coverage = given.require_full_coverage;
    options.expect.kind = given.expect.kind.map(|kind| kind.parse()).transpose()?;
    options.expect.values = given.expect.values;
    options.threads = given.threads;
    options.limits = limits(&json, options.limits)?;
    for (approver, source) in approvers {
        options.approver_keys.insert(approver, keys::load(&source)?.into_owned());
    }
    Ok(options)
}

pub fn audit_options((json, heads, policies): AuditSource<'_>, usual: Limits) -> Result<AuditOptions, Error> {
    let given: GivenAudit = read(&json)?;
    let mut options = AuditOptions::default();
    options.complete = given.complete;
    options.accept_starts = given.accept_starts;
    options.allow_unsigned = given.allow_unsigned;
    options.limits = Some(limits(&json, usual)?);
    options.heads = heads.map(Heads::parse).transpose()?;
    for (name, version, content) in policies {
        options.policies.push(Policy::new(name, version, AsRef::<[u8]>::as_ref(&content)));
    }
    Ok(options)
}

pub fn export_options(json: &str) -> Result<ExportOptions, Error> {
    let given: GivenExport = read(json)?;
    let mut options = ExportOptions::default();
    options.fingerprint = given.fingerprint;
    options.earlier_root = given.earlier_root;
    options.limits = limits(json, options.limits)?;
    Ok(options)
}

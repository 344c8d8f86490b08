//! Verification in the shapes that bindings need.

use crate::error::Error;
use crate::examine::examiner::examine_built;
use crate::json::build::Built;
use crate::offline::verify_bare;
use crate::report::{Kind, Report, Source};
use crate::trust::keys::Keys;
use crate::trust::options::{Expect, Options, Rules};
use crate::verifier::Verifier;

/// Verifies one bare artifact, which must be of this kind.
pub fn verify_as(kind: Kind, artifact: &[u8], keys: &Keys, options: &Options) -> Result<Report, Error> {
    verify_bare(kind, artifact, keys, options)
}

/// [`verify_as`] for an artifact in parsed form.
pub fn verify_built_as(kind: Kind, artifact: &Built, keys: &Keys, options: Options) -> Result<Report, Error> {
    Ok(examine_built(&Rules::of_sdk(keys, options)?, artifact, Some(kind)))
}

/// [`Verifier::verify`] for an item in parsed form.
pub fn verify_built(verifier: &Verifier, evidence: &Built) -> Report {
    examine_built(&verifier.rules, evidence, None)
}

/// The verifier whose audits take audit events and nothing else.
pub fn chain_auditor(keys: &Keys) -> Result<Verifier, Error> {
    Verifier::new(keys.clone(), Options { expect: Expect::default().kind(Kind::AuditEvent), ..Options::default() })
}

/// What an audit calls an input: its own name, or else its position.
pub fn input_name(position: usize, name: Option<String>) -> String {
    name.unwrap_or_else(|| position.to_string())
}

/// The report on a whole input, with the input's name as its source if it has one.
pub fn with_name(report: Report, name: Option<String>) -> Report {
    Report { source: name.map(|file| Source { file, line: 1, index: None }), ..report }
}

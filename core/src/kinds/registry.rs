//! The description of each kind.

use crate::check::artifact::Artifact;
use crate::kinds::description::Description;
use crate::kinds::facts::Facts;
use crate::kinds::table::Table;
use crate::kinds::trust_record::envelope;
use crate::kinds::{approval, authorization, event, intent, person_approval, receipt, refusal, release};
use crate::report::Kind;
use crate::trust::options::Rules;

/// `None` for what is not verified item by item.
pub(crate) const fn describe(kind: Kind) -> Option<&'static Description> {
    match kind {
        Kind::TrustRecord => Some(&envelope::DESCRIPTION),
        Kind::ExecutionIntent => Some(&intent::DESCRIPTION),
        Kind::RefusalRecord => Some(&refusal::DESCRIPTION),
        Kind::AuditEvent => Some(&event::DESCRIPTION),
        Kind::PolicyApproval => Some(&approval::DESCRIPTION),
        Kind::Release => Some(&release::DESCRIPTION),
        Kind::Receipt => Some(&receipt::DESCRIPTION),
        Kind::Authorization => Some(&authorization::DESCRIPTION),
        Kind::PersonApproval => Some(&person_approval::DESCRIPTION),
        Kind::OrchestrationExport | Kind::Unknown => None,
    }
}

pub(crate) fn descriptions() -> impl Iterator<Item = &'static Description> {
    Kind::ALL.iter().filter_map(|&kind| describe(kind))
}

/// Every table, with the kind of its rows.
pub(crate) fn tables() -> impl Iterator<Item = (&'static Description, &'static Table)> {
    descriptions().flat_map(|description| description.tables.iter().map(move |table| (description, table)))
}

/// What an audit keeps of an artifact.
pub(crate) fn facts_of(artifact: &Artifact<'_>, rules: &Rules) -> Option<Facts> {
    describe(artifact.kind).map(|description| (description.facts)(artifact, rules))
}

impl Kind {
    /// What a valid item of this kind leaves open, completing "It does not prove".
    pub fn does_not_prove(self) -> Option<&'static str> {
        describe(self).map(|description| description.does_not_prove)
    }
}

//! What an audit takes from one item. It is taken on a worker thread, while the JSON is at hand.

use crate::audit::fault::FaultId;
use crate::audit::presence::Place;
use crate::audit::raised::Thoroughness;
use crate::check::artifact::Artifact;
use crate::code::Code;
use crate::crypto::digest::Digest;
use crate::examine::examiner::Found;
use crate::examine::judge::Judge;
use crate::finding::Finding;
use crate::json::value::Value;
use crate::kinds::event;
use crate::kinds::facts::Facts;
use crate::kinds::registry::{describe, facts_of};
use crate::kinds::trust_record::approver::SIGNALS;
use crate::report::{Kind, Report};
use crate::stream::Examined;
use crate::trust::options::Rules;

pub(crate) struct ReadItem {
    /// Without its signed content.
    pub(crate) report: Report,
    pub(crate) place: Place,
    /// The digest of a valid item's signed content, by which copies are known.
    pub(crate) content: Option<Digest>,
    /// The same of a Trust Record whose own signatures hold, and that fails on what is inside it. It is still joined
    /// and remembered, so that accepting its fault hides no replay or removal.
    pub(crate) faulty_content: Option<Digest>,
    pub(crate) thoroughness: Thoroughness,
    /// The id of its fault, if it is not valid. `None` where not even its bytes were at hand.
    pub(crate) fault_id: Option<FaultId>,
    pub(crate) facts: Option<Facts>,
}

pub(crate) struct ItemReader<'a> {
    pub(crate) rules: &'a Rules,
    pub(crate) shallow_rules: Rules,
    /// Also give a valid item the id that its fault would have, since an earlier period may have failed it.
    pub(crate) identifies_valid: bool,
}

impl ItemReader<'_> {
    pub(crate) fn read(&self, Examined { mut report, found, input }: Examined<'_>) -> ReadItem {
        // The audit itself checks links, and says once that statuses are unsigned.
        report.findings.retain(|finding| !matches!(finding.code, Code::LinksUnchecked | Code::StatusUnsigned));
        let content = report.content_digest();
        report.signed_content = None;
        ReadItem {
            place: Place::new(input, report.source.as_ref()),
            content,
            faulty_content: found.artifact().and_then(|artifact| self.faulty_content(artifact, &report)),
            thoroughness: self.thoroughness(&report),
            fault_id: if self.identifies_valid || !report.valid { fault_id(found, &report) } else { None },
            facts: found.artifact().and_then(|artifact| facts_of(artifact, self.rules)),
            report,
        }
    }

    fn faulty_content(&self, artifact: &Artifact<'_>, report: &Report) -> Option<Digest> {
        if report.valid || report.kind != Kind::TrustRecord || report.signers.is_empty() {
            return None;
        }
        let judge = Judge { rules: &self.shallow_rules, postponed: None, description: describe(artifact.kind)? };
        judge.check(artifact).content_digest()
    }

    fn thoroughness(&self, report: &Report) -> Thoroughness {
        let lacks_approvers = self.rules.options.approver_keys.is_empty();
        let lacked_key = |finding: &Finding| match finding.code {
            Code::UnknownKey => true,
            Code::NotChecked => lacks_approvers && finding.path.contains(SIGNALS),
            _ => false,
        };
        if report.findings.iter().any(lacked_key) { Thoroughness::Partial } else { Thoroughness::Full }
    }
}

fn fault_id(found: Found<'_>, report: &Report) -> Option<FaultId> {
    let digests = match found {
        Found::Artifact(artifact) => whatever_its_framing(artifact, report),
        Found::Json(value) => vec![value.hash()],
        Found::Bytes(bytes) => vec![Digest::of(bytes.trim_ascii())],
        Found::Damage(digest) => vec![digest?],
    };
    Some(FaultId::of("item").digests(digests.into_iter().map(Digest::short)).finish())
}

/// Digests of an artifact that are the same for a table's row, the API's wrapper and the bare form.
fn whatever_its_framing(artifact: &Artifact<'_>, report: &Report) -> Vec<Digest> {
    if artifact.kind == Kind::AuditEvent {
        let seals = ["signature", "chainHash"].into_iter().filter_map(|name| artifact.beside(name));
        return seals.map(Value::hash).chain([event::signed_view(artifact).hash()]).collect();
    }
    // Its signature is beside it, and it has no other framing.
    if matches!(artifact.kind, Kind::Release | Kind::Authorization | Kind::PersonApproval) {
        return vec![artifact.wrapper.unwrap_or(artifact.value).hash()];
    }
    let mut errors = report.findings.iter().filter(|finding| finding.is_error());
    let blames_wrapper = artifact.row.is_none() && errors.any(|error| !error.path.starts_with(&report.signed_root));
    vec![artifact.wrapper.filter(|_| blames_wrapper).unwrap_or(artifact.value).hash()]
}

//! The little that an audit keeps of one item. It is taken on a worker thread, while the JSON is at hand.

use super::approvals::{Anchor, Approval};
use super::chains::Link;
use super::findings::Place;
use super::transactions::Entry;
use super::{AuditOptions, ChainId, ChainKind};
use crate::check::artifact::Artifact;
use crate::crypto::Digest;
use crate::json::Value;
use crate::kinds::event;
use crate::stream::Examined;
use crate::{Code, Finding, Kind, Report};

pub(super) struct Facts {
    /// Without its signed content.
    pub(super) report: Report,
    pub(super) place: Place,
    /// The digest of a valid item's signed content, by which copies are known.
    pub(super) content: Option<Digest>,
    /// The unsigned `id` of a row of the callers' table.
    pub(super) caller_row_id: Option<u64>,
    pub(super) link: Option<(ChainId, Link)>,
    pub(super) approval: Option<(ChainId, Approval)>,
    pub(super) anchor: Option<Anchor>,
    pub(super) entry: Option<Entry>,
    /// For the timeline.
    pub(super) authorization_id: Option<String>,
}

impl Facts {
    pub(super) fn of(Examined { mut report, found, input }: Examined<'_>, options: &AuditOptions) -> Self {
        let artifact = found.artifact();
        // The audit itself checks links, and says once that statuses are unsigned.
        report.findings.retain(|finding| !matches!(finding.code, Code::LinksUnchecked | Code::StatusUnsigned));
        let mut facts = Self {
            place: Place::new(input, report.source.as_ref()),
            content: report.signed_content.take().map(Digest::of),
            caller_row_id: artifact
                .filter(|found| found.value.get("route").is_some())
                .and_then(|found| found.row_number("id")),
            report,
            link: None,
            approval: None,
            anchor: None,
            entry: None,
            authorization_id: None,
        };
        if let (Some(artifact), Some(content)) = (artifact, facts.content) {
            facts.read_valid(artifact, content);
            if options.keep_detail {
                let pointer = if artifact.kind == Kind::TrustRecord {
                    "/authorization/payload/authorizationId"
                } else {
                    "/authorizationId"
                };
                let is_signed = matches!(artifact.kind, Kind::TrustRecord | Kind::ExecutionIntent | Kind::AuditEvent);
                facts.authorization_id = artifact.value.string_at(pointer).filter(|_| is_signed);
            }
        }
        facts
    }

    fn read_valid(&mut self, artifact: &Artifact<'_>, content: Digest) {
        let (value, place) = (artifact.value, self.place);
        match artifact.kind {
            Kind::AuditEvent => {
                if value.text("type").as_deref() == Some("execution.completed") {
                    self.entry = Entry::of(artifact, content, place);
                }
                let Some(position) = event::chain_member(artifact, event::POSITION).filter(|at| !at.is_null()) else {
                    return;
                };
                let Some(position) = position.as_position() else {
                    let message =
                        "the event's chain position is not a whole number from 1, so its links cannot be checked.";
                    return self.report.findings.push(Finding::error(Code::MalformedRecord, "", message));
                };
                let chain = match value.get("connectorId") {
                    Some(_) => ChainId::new(ChainKind::Authorization, value.string_at("/authorizationId")),
                    None => ChainId::new(ChainKind::Caller, value.string_at("/callerId")),
                };
                let previous = stated_hash(event::chain_member(artifact, event::PREVIOUS));
                self.link = Some((chain, Link { position, hash: content, previous, place }));
            }
            Kind::PolicyApproval => {
                self.approval = Some(Approval::of(artifact, content, place));
                let log_line =
                    artifact.beside("seq").and_then(Value::as_u64).zip(stated_hash(artifact.beside("entryHash")));
                self.link = log_line.map(|(position, hash)| {
                    let link = Link { position, hash, previous: stated_hash(artifact.beside("prevEntryHash")), place };
                    (ChainId::new(ChainKind::ApprovalLog, None), link)
                });
            }
            _ => {
                self.anchor = Anchor::of(artifact);
                self.entry = Entry::of(artifact, content, place);
            }
        }
    }
}

/// A stated link. One that is not a hash becomes a digest that no entry has.
pub(super) fn stated_hash(link: Option<Value<'_>>) -> Option<Digest> {
    let link = link.filter(|link| !link.is_null())?;
    Some(link.as_str().and_then(|hex| Digest::from_hex(&hex)).unwrap_or(Digest([0; 32])))
}

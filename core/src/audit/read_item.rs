//! The first step of an audit: each item is verified and read down to facts, on any thread.

use serde::{Deserialize, Serialize};

use crate::audit::fault::FaultId;
use crate::audit::inputs::{InputList, OpenInputs, with_stamps};
use crate::audit::presence::Place;
use crate::check::artifact::Artifact;
use crate::code::Code;
use crate::crypto::digest::{Digest, ShortDigest};
use crate::decision::reperform::{Agreement, Reperformed};
use crate::error::Error;
use crate::examine::examiner::Found;
use crate::examine::judge::Judge;
use crate::finding::{Finding, Verdict};
use crate::input::named::Input;
use crate::json::value::Value;
use crate::kinds::event;
use crate::kinds::facts::{Facts, PolicyUsed, policy_used_by};
use crate::kinds::registry::{describe, facts_of};
use crate::kinds::trust_record::approver::SIGNALS;
use crate::report::{Exposure, Kind, Report, Signer};
use crate::stream::{self, Examined};
use crate::time::Millis;
use crate::trust::options::Rules;

/// What an observer keeps of a valid item, packed.
pub(crate) type Extract = Box<[u8]>;

/// All that the later steps know of an item. Parts hold these.
#[derive(Serialize, Deserialize)]
pub(crate) struct ReadItem {
    pub(crate) kind: Kind,
    pub(crate) verdict: Verdict,
    pub(crate) findings: Vec<Finding>,
    pub(crate) signers: Vec<Signer>,
    pub(crate) approvers: Vec<String>,
    /// Signatures of two algorithms verified.
    pub(crate) is_hybrid: bool,
    /// There was a key for every signature inside it.
    pub(crate) had_every_key: bool,
    pub(crate) place: Place,
    /// The digest of a valid item's signed content, by which copies are known.
    pub(crate) content: Option<Digest>,
    /// The same of an item whose own signatures hold, and that fails on what is inside it. It is still joined and
    /// remembered, so that accepting its fault hides no replay or removal.
    pub(crate) faulty_content: Option<Digest>,
    /// The same of any artifact, whether or not its signatures hold.
    pub(crate) stated_content: Option<ShortDigest>,
    pub(crate) exposure: Option<Exposure<Self>>,
    /// The id of its fault, or of the one that it would have. `None` where not even its bytes were at hand.
    pub(crate) fault_id: Option<FaultId>,
    pub(crate) facts: Option<Facts>,
    pub(crate) policy: Option<PolicyUsed>,
    /// Its own, if it holds one and policies were supplied.
    pub(crate) decision: Option<Agreement>,
}

pub(crate) struct ItemReader<'a> {
    rules: &'a Rules,
    shallow_rules: Rules,
    /// Also give a valid item a fault's id, since an earlier period may have failed it.
    identifies_valid: bool,
}

impl<'a> ItemReader<'a> {
    pub(crate) fn new(rules: &'a Rules, identifies_valid: bool) -> Self {
        Self { rules, shallow_rules: rules.shallow(), identifies_valid }
    }

    /// Hands each item to `each` in order, with what `extract` took from it if its own signatures hold.
    pub(crate) fn read_all<'i>(
        &self,
        inputs: impl Iterator<Item = Input<'i>> + Send,
        stamps: &[Vec<u8>],
        extract: fn(&Artifact<'_>, &Rules) -> Option<Extract>,
        mut each: impl FnMut(ReadItem, Option<Extract>),
    ) -> Result<InputList, Error> {
        let open = OpenInputs::default();
        let read = |item: Examined<'_>| {
            let (artifact, item) = (item.found.artifact(), self.read(item));
            let may_be_signed = item.content.or(item.faulty_content).is_some() || item.exposure.is_some();
            let signed = artifact.filter(|_| may_be_signed);
            (signed.and_then(|artifact| extract(artifact, self.rules)), item)
        };
        let inputs = with_stamps(inputs, stamps, self.rules)?.map(|input| open.add(input));
        let empty = stream::examine_all(self.rules, inputs, read, |(extracted, item)| each(item, extracted))?;
        Ok(open.finish(empty.iter().map(|(source, input)| Place::new(*input, Some(source))).collect()))
    }

    pub(crate) fn read(&self, Examined { mut report, found, input }: Examined<'_>) -> ReadItem {
        let place = Place::new(input, report.source.as_ref());
        match report.exposure.0.take() {
            None => self.read_report(report, found, place, None),
            Some(Exposure::Witnessed { leak, stamped }) => ReadItem {
                exposure: Some(Exposure::Witnessed { leak, stamped }),
                ..self.read_report(report, found, place, Some(leak))
            },
            Some(Exposure::Unwitnessed { leak, if_witnessed }) => {
                let if_witnessed = Box::new(self.read_report(*if_witnessed, found, place, Some(leak)));
                let exposure = Some(Exposure::Unwitnessed { leak, if_witnessed });
                ReadItem { exposure, ..self.read_report(report, found, place, None) }
            }
        }
    }

    /// `before` is the leak before which the report takes the item to have existed.
    fn read_report(&self, mut report: Report, found: Found<'_>, place: Place, before: Option<Millis>) -> ReadItem {
        // The audit itself checks links, and says once that statuses are unsigned.
        report.findings.retain(|finding| !matches!(finding.code, Code::LinksUnchecked | Code::StatusUnsigned));
        let artifact = found.artifact();
        let facts = artifact.and_then(|artifact| facts_of(artifact, self.rules));
        let names_policy = matches!(facts, Some(Facts::Transaction(..)));
        let content = report.content_digest();
        ReadItem {
            place,
            content,
            faulty_content: artifact.and_then(|artifact| self.faulty_content(artifact, &report, before)),
            stated_content: content.or_else(|| report.stated_digest()).map(Digest::short),
            exposure: None,
            had_every_key: self.had_every_key(&report),
            is_hybrid: report.signers.windows(2).any(|pair| pair[0].algorithm != pair[1].algorithm),
            fault_id: if self.identifies_valid || !report.valid { fault_id(found, &report) } else { None },
            policy: artifact.filter(|_| names_policy).and_then(|artifact| policy_used_by(artifact.value)),
            decision: report.reperformed.0.as_ref().map(Reperformed::agreement),
            facts,
            kind: report.kind,
            verdict: report.verdict,
            findings: report.findings,
            signers: report.signers,
            approvers: report.approvers,
        }
    }

    fn faulty_content(&self, artifact: &Artifact<'_>, report: &Report, before: Option<Millis>) -> Option<Digest> {
        if report.valid || report.signers.is_empty() {
            return None;
        }
        let earlier_rules = self.shallow_rules.before_each_leak().iter().find(|(leak, _)| Some(*leak) == before);
        let rules = earlier_rules.map_or(&self.shallow_rules, |(_, rules)| rules);
        let judge = Judge { rules, postponed: None, description: describe(artifact.kind)? };
        judge.check(artifact).content_digest()
    }

    fn had_every_key(&self, report: &Report) -> bool {
        let lacks_approvers = self.rules.options.approver_keys.is_empty();
        let lacked_key = |finding: &Finding| match finding.code {
            Code::UnknownKey => true,
            Code::NotChecked => lacks_approvers && finding.path.contains(SIGNALS),
            _ => false,
        };
        !report.findings.iter().any(lacked_key)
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

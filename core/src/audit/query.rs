//! The everyday questions: what was refused, what was rejected, and what is still open.

use std::cmp::Reverse;
use std::collections::HashSet;

use jiff::Timestamp;
use serde::Serialize;

use super::intents::{Sighting, progress};
use super::{Counts, OpenIntent};
use crate::crypto::Digest;
use crate::records::Artifact;
use crate::stream::{self, Examined};
use crate::{Error, Input, Kind, Source, Verdict, Verifier, time};

/// Going by the ending lists any denial that Parmana adds to its five.
fn is_rejection(event_type: &str) -> bool {
    event_type.starts_with("caller.") && (event_type.ends_with("rejected") || event_type.ends_with("_denied"))
}

/// Which rows a query lists. A row whose time cannot be read is never filtered out by time.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Filter {
    /// From this date or time on.
    pub since: Option<String>,
    /// Before this date or time.
    pub until: Option<String>,
    /// At most this many rows.
    pub limit: Option<usize>,
}

/// The answer to a query. The fields of a row that is not valid are only what it claims.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Listing<Row> {
    /// The rows, each copy once.
    pub rows: Vec<Row>,
    /// Every item read, listed or not. One that is not valid may be hiding a row.
    pub counts: Counts,
}

/// A request that a policy refused.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct RefusalRow {
    /// When the refusal was recorded.
    pub created_at: Option<String>,
    /// The record's verdict.
    pub verdict: Verdict,
    /// The record's id.
    pub refusal_record_id: Option<String>,
    /// The transaction refused.
    pub business_transaction_id: Option<String>,
    /// The caller.
    pub submitted_by: Option<String>,
    /// The policy that refused it.
    pub policy_name: Option<String>,
    /// That policy's version.
    pub policy_version: Option<String>,
    /// What the request was aimed at.
    pub target: Option<String>,
    /// Why it was refused.
    pub reason: Option<String>,
    /// Where it was read.
    pub source: Source,
}

/// A request that was refused before any policy ran.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct RejectionRow {
    /// When.
    pub occurred_at: Option<String>,
    /// The event's verdict.
    pub verdict: Verdict,
    /// The event's type, such as `caller.capability_denied`.
    #[serde(rename = "type")]
    pub event_type: String,
    /// The caller, if it was identified.
    pub caller_id: Option<String>,
    /// The capability asked for.
    pub capability: Option<String>,
    /// The route asked for.
    pub route: Option<String>,
    /// Why it was refused.
    pub reason: Option<String>,
    /// Where it was read.
    pub source: Source,
}

impl Verifier {
    /// The Refusal Records, newest first; with `policy`, only those of the policy of that name.
    pub fn refusals<'a>(
        &self,
        inputs: impl IntoIterator<Item = Input<'a>, IntoIter: Send>,
        policy: Option<&str>,
        filter: &Filter,
    ) -> Result<Listing<RefusalRow>, Error> {
        self.newest_first(inputs.into_iter(), filter, "createdAt", |artifact, verdict, source| {
            let text = |pointer| artifact.value.string_at(pointer);
            let policy_name = text("/decision/policy/name");
            let is_listed =
                artifact.kind == Kind::RefusalRecord && policy.is_none_or(|name| policy_name.as_deref() == Some(name));
            is_listed.then(|| RefusalRow {
                created_at: text("/createdAt"),
                verdict,
                refusal_record_id: text("/refusalRecordId"),
                business_transaction_id: text("/businessTransactionId"),
                submitted_by: text("/submittedBy"),
                policy_name,
                policy_version: text("/decision/policy/version"),
                target: text("/evaluatedIntent/target"),
                reason: text("/decision/reason"),
                source,
            })
        })
    }

    /// The requests refused before any policy ran, newest first; with `caller`, only that caller's.
    pub fn rejections<'a>(
        &self,
        inputs: impl IntoIterator<Item = Input<'a>, IntoIter: Send>,
        caller: Option<&str>,
        filter: &Filter,
    ) -> Result<Listing<RejectionRow>, Error> {
        self.newest_first(inputs.into_iter(), filter, "occurredAt", |artifact, verdict, source| {
            let text = |pointer| artifact.value.string_at(pointer);
            let event_type = text("/type").filter(|name| artifact.kind == Kind::AuditEvent && is_rejection(name))?;
            let caller_id = text("/callerId");
            caller.is_none_or(|id| caller_id.as_deref() == Some(id)).then(|| RejectionRow {
                occurred_at: text("/occurredAt"),
                verdict,
                event_type,
                caller_id,
                capability: text("/capability"),
                route: text("/route"),
                reason: text("/reason"),
                source,
            })
        })
    }

    /// The open intents, oldest first. A valid Trust Record among the inputs makes its intent's next step `finalize`.
    pub fn open_intents<'a>(
        &self,
        inputs: impl IntoIterator<Item = Input<'a>, IntoIter: Send>,
        filter: &Filter,
    ) -> Result<Listing<OpenIntent>, Error> {
        let is_in_period = filter.period()?;
        let (mut recorded, mut intents) = (HashSet::new(), Vec::new());
        let read = |artifact: &Artifact<'_>, verdict, source| {
            let is_record = artifact.kind == Kind::TrustRecord && verdict == Verdict::Valid;
            let record = artifact.value.string_at("/businessTransactionId").filter(|_| is_record);
            Some((record, (artifact.kind == Kind::ExecutionIntent).then(|| (Sighting::of(artifact, verdict), source))))
        };
        let counts = self.scan(inputs.into_iter(), read, |content, (record, intent)| {
            recorded.extend(record);
            intents.extend(intent.filter(|(intent, _)| is_in_period(intent.time())).map(|intent| (content, intent)));
        })?;
        intents
            .sort_by_cached_key(|(content, (intent, _))| (intent.time(), *content, Reverse(progress(intent.state()))));
        intents.dedup_by(|copy, kept| copy.0.is_some() && copy.0 == kept.0);
        let open = intents.into_iter().filter_map(|(_, (mut intent, source))| {
            intent.has_trust_record = recorded.contains(&intent.transaction);
            intent.next_step().map(|_| intent.open(source))
        });
        Ok(Listing { rows: open.take(filter.limit.unwrap_or(usize::MAX)).collect(), counts })
    }

    fn newest_first<'a, Row: Send>(
        &self,
        inputs: impl Iterator<Item = Input<'a>> + Send,
        filter: &Filter,
        time_member: &str,
        to_row: impl Fn(&Artifact<'_>, Verdict, Source) -> Option<Row> + Sync,
    ) -> Result<Listing<Row>, Error> {
        let is_in_period = filter.period()?;
        let (mut seen, mut rows) = (HashSet::new(), Vec::new());
        let read = |artifact: &Artifact<'_>, verdict, source| {
            let time = artifact.value.text(time_member).and_then(|text| time::parse(&text));
            Some((
                Reverse(time.unwrap_or(Timestamp::MAX)),
                to_row(artifact, verdict, source).filter(|_| is_in_period(time))?,
            ))
        };
        let counts = self.scan(inputs, read, |content, row| {
            rows.extend(content.is_none_or(|content| seen.insert(content)).then_some(row));
        })?;
        rows.sort_by_key(|(time, _)| *time);
        Ok(Listing {
            rows: rows.into_iter().map(|(_, row)| row).take(filter.limit.unwrap_or(usize::MAX)).collect(),
            counts,
        })
    }

    /// Counts every item, and hands `each` what `read` takes from it, with the digest of any signed content.
    fn scan<'a, T: Send>(
        &self,
        inputs: impl Iterator<Item = Input<'a>> + Send,
        read: impl Fn(&Artifact<'_>, Verdict, Source) -> Option<T> + Sync,
        mut each: impl FnMut(Option<Digest>, T),
    ) -> Result<Counts, Error> {
        let mut counts = Counts::default();
        let digest = |Examined { report, artifact, .. }: Examined<'_>| {
            let taken =
                artifact.zip(report.source).and_then(|(artifact, source)| read(artifact, report.verdict, source));
            (report.verdict, taken.map(|taken| (report.signed_content.map(Digest::of), taken)))
        };
        stream::examine_all(&self.rules, inputs, digest, |(verdict, taken)| {
            counts.add(verdict);
            if let Some((content, taken)) = taken {
                each(content, taken);
            }
        })?;
        Ok(counts)
    }
}

impl Filter {
    fn period(&self) -> Result<impl Fn(Option<Timestamp>) -> bool + Sync, Error> {
        let [since, until] =
            [&self.since, &self.until].map(|bound| bound.as_deref().map(time::parse_option).transpose());
        let (since, until) = (since?, until?);
        if since.zip(until).is_some_and(|(since, until)| since >= until) {
            return Err(Error::InvalidOption(
                "the period is empty: it runs from `since` to just before `until`".into(),
            ));
        }
        Ok(move |time: Option<Timestamp>| {
            time.is_none_or(|time| since.is_none_or(|since| since <= time) && until.is_none_or(|until| time < until))
        })
    }
}

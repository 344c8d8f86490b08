//! The everyday questions: what was refused, what was rejected, and what is still open.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use jiff::Timestamp;
use serde::Serialize;

use crate::audit::coverage::Trail;
use crate::audit::intents::{ListedIntent, OpenIntent, progress};
use crate::audit::report::Counts;
use crate::check::artifact::Artifact;
use crate::code::Code;
use crate::crypto::digest::Digest;
use crate::error::Error;
use crate::finding::{Finding, Verdict};
use crate::input::named::Input;
use crate::kinds::event;
use crate::kinds::intent;
use crate::kinds::registry::facts_of;
use crate::report::{Kind, Source};
use crate::stream::{self, Examined};
use crate::time;
use crate::verifier::Verifier;

const MAX_UNREAD_ITEMS_NAMED: usize = 20;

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
    /// How many of those are of the trail that the query lists. With none, an empty answer says nothing.
    pub items_of_trail: u64,
    /// Every file that was not read to its end, and the first 20 items that could not be read, each with the cause.
    pub unread: Vec<(Source, Finding)>,
    /// The inputs and lists that hold no item.
    pub empty: Vec<Source>,
    /// Rows that repeat another's signed content, and count only because their unsigned ids in the table differ.
    pub told_apart_by_row_id: u64,
}

impl<Row> Listing<Row> {
    fn with_rows<Other>(self, rows: impl Iterator<Item = Other>, filter: &Filter) -> Listing<Other> {
        let Self { counts, items_of_trail, empty, unread, told_apart_by_row_id, .. } = self;
        let rows = rows.take(filter.limit.unwrap_or(usize::MAX)).collect();
        Listing { rows, counts, items_of_trail, empty, unread, told_apart_by_row_id }
    }
}

/// How one item counts in a listing, whether or not it gives a row.
struct Scanned<T> {
    verdict: Verdict,
    is_of_trail: bool,
    candidate: Option<Candidate<T>>,
    unread: Option<(Source, Finding)>,
}

/// What a query takes from one item.
struct Candidate<T> {
    taken: T,
    /// The digest of a valid item's signed content, by which copies are known.
    content: Option<Digest>,
    /// The table's id of an event that no chain numbers.
    row_id: Option<u64>,
}

struct Dated<Row> {
    time: Option<Timestamp>,
    row: Row,
}

struct ReadIntent {
    intent: ListedIntent,
    content: Option<Digest>,
    source: Source,
}

/// What bears on which intents are open.
enum IntentOrRecord {
    Intent(Box<ListedIntent>, Source),
    /// The id of a transaction that has a valid Trust Record.
    Record(String),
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
        self.newest_first(inputs.into_iter(), Trail::Refusals, filter, "createdAt", |artifact, verdict, source| {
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
        self.newest_first(inputs.into_iter(), Trail::CallerEvents, filter, "occurredAt", |artifact, verdict, source| {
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
        let read = |artifact: &Artifact<'_>, verdict, source| match artifact.kind {
            Kind::TrustRecord if verdict == Verdict::Valid => {
                artifact.value.string_at("/businessTransactionId").map(IntentOrRecord::Record)
            }
            Kind::ExecutionIntent => {
                let transaction = artifact.value.string_at("/businessTransactionId").unwrap_or_default();
                let listed =
                    ListedIntent { transaction, text: intent::text(artifact), has_trust_record: false, verdict };
                Some(IntentOrRecord::Intent(Box::new(listed), source))
            }
            _ => None,
        };
        let (mut recorded, mut intents) = (HashSet::new(), Vec::new());
        let listing =
            self.scan(inputs.into_iter(), Trail::Intents, read, |Candidate { taken, content, .. }| match taken {
                IntentOrRecord::Record(transaction) => {
                    recorded.insert(transaction);
                }
                IntentOrRecord::Intent(intent, source) if is_in_period(intent.time()) => {
                    intents.push(ReadIntent { intent: *intent, content, source });
                }
                IntentOrRecord::Intent(..) => {}
            })?;
        // Of an intent's copies, the one with the furthest status comes first, and is kept.
        intents.sort_by_cached_key(|ReadIntent { intent, content, .. }| {
            (intent.time(), *content, Reverse(progress(intent.state())))
        });
        intents.dedup_by(|copy, kept| copy.content.is_some() && copy.content == kept.content);
        let open = intents.into_iter().filter_map(|ReadIntent { mut intent, source, .. }| {
            intent.has_trust_record = recorded.contains(&intent.transaction);
            intent.next_step().map(|_| intent.open(source))
        });
        Ok(listing.with_rows(open, filter))
    }

    fn newest_first<'a, Row: Send + 'static>(
        &self,
        inputs: impl Iterator<Item = Input<'a>> + Send,
        trail: Trail,
        filter: &Filter,
        time_member: &str,
        to_row: impl Fn(&Artifact<'_>, Verdict, Source) -> Option<Row> + Sync,
    ) -> Result<Listing<Row>, Error> {
        let is_in_period = filter.period()?;
        let read = |artifact: &Artifact<'_>, verdict, source| {
            let time = artifact.value.text(time_member).and_then(|text| time::parse(&text));
            to_row(artifact, verdict, source).filter(|_| is_in_period(time)).map(|row| Dated { time, row })
        };
        let (mut copies, mut rows) = (Copies::default(), Vec::new());
        let mut listing = self.scan(inputs, trail, read, |Candidate { taken, content, row_id }| {
            if content.is_none_or(|content| copies.is_new(content, row_id)) {
                rows.push(taken);
            }
        })?;
        listing.told_apart_by_row_id = copies.told_apart;
        rows.sort_by_key(|dated| Reverse(dated.time.unwrap_or(Timestamp::MAX)));
        Ok(listing.with_rows(rows.into_iter().map(|dated| dated.row), filter))
    }

    /// Accounts for every item in a listing without rows, and hands `each` what `read` takes from it.
    fn scan<'a, T: Send + 'static>(
        &self,
        inputs: impl Iterator<Item = Input<'a>> + Send,
        trail: Trail,
        read: impl Fn(&Artifact<'_>, Verdict, Source) -> Option<T> + Sync,
        mut each: impl FnMut(Candidate<T>),
    ) -> Result<Listing<()>, Error> {
        let take = |Examined { mut report, found, .. }: Examined<'_>| {
            let candidate = found.artifact().zip(report.source.clone()).and_then(|(artifact, source)| {
                let is_numbered = event::chain_member(artifact, event::POSITION).is_some();
                Some(Candidate {
                    taken: read(artifact, report.verdict, source)?,
                    content: report.content_digest(),
                    row_id: artifact.row_number("id").filter(|_| artifact.kind == Kind::AuditEvent && !is_numbered),
                })
            });
            let unread = report.source.zip(report.findings.pop()).filter(|_| found.artifact().is_none());
            let is_of_trail = found
                .artifact()
                .and_then(|artifact| facts_of(artifact, &self.rules))
                .and_then(|facts| Trail::of(&facts))
                == Some(trail);
            Scanned { verdict: report.verdict, is_of_trail, candidate, unread }
        };
        let (mut counts, mut items_of_trail, mut unread) = (Counts::default(), 0, Vec::new());
        let empty = stream::examine_all(&self.rules, inputs, take, |item| {
            counts.add(item.verdict);
            items_of_trail += u64::from(item.is_of_trail);
            let has_room = unread.len() < MAX_UNREAD_ITEMS_NAMED;
            unread.extend(
                item.unread.filter(|(_, why)| has_room || matches!(why.code, Code::FileNotRead | Code::LimitExceeded)),
            );
            if let Some(candidate) = item.candidate {
                each(candidate);
            }
        })?;
        let empty = empty.into_iter().map(|(source, _)| source).collect();
        Ok(Listing { rows: Vec::new(), counts, items_of_trail, empty, unread, told_apart_by_row_id: 0 })
    }
}

/// Tells a copy of an item from another row with the same signed content, as a burst of guesses leaves.
#[derive(Default)]
struct Copies {
    /// Whether each content has been met with a row id.
    has_row_id: HashMap<Digest, bool>,
    rows: HashSet<(Digest, u64)>,
    told_apart: u64,
}

impl Copies {
    fn is_new(&mut self, content: Digest, row_id: Option<u64>) -> bool {
        let had_row_id = self.has_row_id.get(&content).copied();
        self.has_row_id.insert(content, had_row_id == Some(true) || row_id.is_some());
        let is_new_row = row_id.is_some_and(|id| self.rows.insert((content, id)));
        let is_told_apart = is_new_row && had_row_id == Some(true);
        self.told_apart += u64::from(is_told_apart);
        had_row_id.is_none() || is_told_apart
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

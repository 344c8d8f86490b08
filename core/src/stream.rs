//! Verifies the items of many inputs, in order and in bounded memory.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::code::Code;
use crate::crypto::postponed::{Postponed, Postponer};
use crate::error::Error;
use crate::examine::examiner::{Found, examine_item};
use crate::examine::shape::KNOWN_TABLES;
use crate::finding::Finding;
use crate::input::item::{Content, Item};
use crate::input::items::{Items, Next};
use crate::input::named::Input;
use crate::input::stamp::Stamp;
use crate::limits::Limits;
use crate::parallel;
use crate::report::{Kind, Report, Source};
use crate::time::Millis;
use crate::trust::options::Rules;

/// Large enough that handing a batch to a thread costs little beside verifying it.
const BATCH_BYTES: usize = 256 << 10;
const BATCH_ITEMS: usize = 256;

/// One step in the reading of inputs.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reading {
    /// An item was verified.
    Report(Box<Report>),
    /// An input or a list holds no item.
    Empty(Source),
    /// An input failed, and the rest of it was not read.
    Unreadable(Error),
}

impl Reading {
    /// The report, if this is an item's.
    pub fn into_report(self) -> Option<Report> {
        if let Self::Report(report) = self { Some(*report) } else { None }
    }
}

/// A verified item, while its JSON is still at hand.
pub(crate) struct Examined<'a> {
    pub(crate) report: Report,
    pub(crate) found: Found<'a>,
    /// The position of its input among all the inputs.
    #[cfg_attr(not(feature = "audit"), expect(dead_code))]
    pub(crate) input: usize,
}

/// [`Reading`], with whatever a caller takes from an item in place of its report.
pub(crate) enum Taken<T> {
    Item(T),
    Empty { source: Source, input: usize },
    Unreadable(Error),
}

struct Job {
    item: Result<Item, Error>,
    input: usize,
    file: String,
    note: Option<Finding>,
    stamped: Option<Millis>,
}

/// What came of an item, and where it was if it is not evidence.
struct Done<T> {
    taken: Taken<T>,
    input: usize,
    unreadable_at: Option<Source>,
}

/// How much of an input is taken in after a finding has said that the rest of it is not read.
#[derive(Clone, Copy, PartialEq)]
enum Rest {
    Left,
    /// For a caller that digests its inputs.
    PassedOver,
}

struct Batches<'a, 's, I> {
    inputs: std::iter::Enumerate<I>,
    current: Option<(usize, Items<'a>)>,
    /// That of the current input. The members of an archive share one.
    stamp: Option<Stamp>,
    limits: Limits,
    rest: Rest,
    /// The inputs before this position are finished, or were stopped at the limit.
    first_wanted: &'s AtomicUsize,
}

impl<'a, I: Iterator<Item = Input<'a>>> Iterator for Batches<'a, '_, I> {
    type Item = Vec<Job>;

    fn next(&mut self) -> Option<Vec<Job>> {
        let (mut batch, mut bytes) = (Vec::new(), 0);
        while bytes < BATCH_BYTES && batch.len() < BATCH_ITEMS {
            let Some((input, items)) = &mut self.current else {
                let Some((index, input)) = self.inputs.next() else { break };
                batch.extend(self.take_stamp(index, &input));
                let mut items = Items::new(input, &self.limits, KNOWN_TABLES);
                items.reads_to_end = self.rest == Rest::PassedOver;
                self.current = Some((index, items));
                continue;
            };
            if *input < self.first_wanted.load(Ordering::Relaxed) {
                items.give_up();
            }
            let item = match items.next(batch.is_empty()) {
                Next::Item(item) => Ok(item),
                Next::Unreadable(error) => Err(error),
                Next::NotYet => break,
                Next::End => {
                    self.current = None;
                    continue;
                }
            };
            bytes += item.as_ref().map_or(0, Item::size);
            let stamped = self.stamp.as_ref().and_then(|stamp| stamp.0.existed_by);
            batch.push(Job { item, input: *input, file: items.name.clone(), note: items.take_note(), stamped });
        }
        Some(batch).filter(|batch| !batch.is_empty())
    }
}

impl<I> Batches<'_, '_, I> {
    /// A stamp that failed is one more item of the first input that has it.
    fn take_stamp(&mut self, index: usize, input: &Input<'_>) -> Option<Job> {
        let before = std::mem::replace(&mut self.stamp, input.stamp.clone());
        let stamp = input.stamp.as_ref().filter(|stamp| before.is_none_or(|it| !Arc::ptr_eq(&it.0, &stamp.0)))?;
        let (fault, digest) = stamp.0.fault.clone()?;
        let item = Item { content: Content::Fault(fault, Some(digest)), line: 1, index: None };
        Some(Job { item: Ok(item), input: index, file: input.file_name().to_owned(), note: None, stamped: None })
    }
}

/// Runs `take` on each item, on any thread, and hands the results to `each` in input order.
///
/// `take` may be run on a report that is then thrown away, so it must have no effect but its result.
pub(crate) fn examine_inputs<'a, T: Send + 'static>(
    rules: &Rules,
    inputs: impl Iterator<Item = Input<'a>> + Send,
    take: impl Fn(Examined<'_>) -> T + Sync,
    each: impl FnMut(Taken<T>) -> ControlFlow<()>,
) {
    examine(rules, inputs, Rest::Left, take, each);
}

fn examine<'a, T: Send + 'static>(
    rules: &Rules,
    inputs: impl Iterator<Item = Input<'a>> + Send,
    rest: Rest,
    take: impl Fn(Examined<'_>) -> T + Sync,
    mut each: impl FnMut(Taken<T>) -> ControlFlow<()>,
) {
    let (limits, first_wanted) = (rules.options.limits, &AtomicUsize::new(0));
    let batches = Batches { inputs: inputs.fuse().enumerate(), current: None, stamp: None, limits, rest, first_wanted };
    let postponer = Postponer::default();
    let work = |batch: Vec<Job>| {
        postponer.run(|postponed| {
            let mut results = Vec::with_capacity(batch.len());
            batch.iter().for_each(|job| run(rules, postponed, job, &take, &mut results));
            results
        })
    };
    let mut unreadable_items = 0;
    let mut hand_over = |Done { taken, input, unreadable_at }: Done<T>| {
        // These were cut before the stop was known.
        if input < first_wanted.load(Ordering::Relaxed) && !matches!(taken, Taken::Unreadable(_)) {
            return ControlFlow::Continue(());
        }
        unreadable_items += usize::from(unreadable_at.is_some());
        match unreadable_at {
            Some(source) if unreadable_items > limits.max_unreadable_items => {
                first_wanted.store(input + 1, Ordering::Relaxed);
                let report = too_many_unreadable(limits.max_unreadable_items, source);
                each(Taken::Item(take(Examined { report, found: Found::Damage(None), input })))
            }
            _ => each(taken),
        }
    };
    parallel::map_in_order(rules.options.threads, batches, work, |done| done.into_iter().try_for_each(&mut hand_over));
}

fn run<T>(
    rules: &Rules,
    postponed: Option<&Postponed>,
    job: &Job,
    take: &impl Fn(Examined<'_>) -> T,
    results: &mut Vec<Done<T>>,
) {
    let &Job { ref item, input, ref file, ref note, stamped } = job;
    let &Item { ref content, line, index } = match item {
        Ok(item) => item,
        Err(error) => {
            return results.push(Done { taken: Taken::Unreadable(error.clone()), input, unreadable_at: None });
        }
    };
    let results_before = results.len();
    examine_item(rules, postponed, content, stamped, &mut |mut report, found, entry| {
        if let Some(note) = note.as_ref().filter(|_| results.len() == results_before) {
            report.findings.push(note.clone());
            report = rules.fail_on.apply_to(report);
        }
        let source = Source { file: file.clone(), line, index: entry.or(index) };
        let is_malformed = |finding: &Finding| finding.code == Code::MalformedRecord;
        let is_evidence = found.artifact().is_some() && !report.findings.iter().any(is_malformed);
        let unreadable_at = (!is_evidence).then(|| source.clone());
        let examined = Examined { report: Report { source: Some(source), ..report }, found, input };
        results.push(Done { taken: Taken::Item(take(examined)), input, unreadable_at });
    });
    if results.len() == results_before {
        let source = Source { file: file.clone(), line, index };
        // Any number of files may be empty. A file of empty lists is one of items that are not evidence.
        let is_repeat =
            matches!(results.last(), Some(Done { taken: Taken::Empty { input: last, .. }, .. }) if *last == input);
        let unreadable_at = is_repeat.then(|| source.clone());
        results.push(Done { taken: Taken::Empty { source, input }, input, unreadable_at });
    }
}

fn too_many_unreadable(limit: usize, source: Source) -> Report {
    let message = format!(
        "more than {limit} items are not evidence, so this input was not read from here on. \
         Check that these are the right files, or raise the limit."
    );
    Report { source: Some(source), ..Report::refused(Kind::Unknown, Finding::error(Code::LimitExceeded, "", message)) }
}

/// [`examine_inputs`] for callers that need every input whole: the first read error ends it. It gives where there was
/// no item, each with the position of its input.
pub(crate) fn examine_all<'a, T: Send + 'static>(
    rules: &Rules,
    inputs: impl Iterator<Item = Input<'a>> + Send,
    take: impl Fn(Examined<'_>) -> T + Sync,
    mut each: impl FnMut(T),
) -> Result<Vec<(Source, usize)>, Error> {
    let (mut empty, mut failure) = (Vec::new(), None);
    examine(rules, inputs, Rest::PassedOver, take, |taken| {
        match taken {
            Taken::Item(item) => each(item),
            Taken::Empty { source, input } => empty.push((source, input)),
            Taken::Unreadable(error) => failure = Some(error),
        }
        if failure.is_none() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    failure.map_or(Ok(empty), Err)
}

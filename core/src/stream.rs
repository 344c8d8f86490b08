//! Verifies the items of many inputs, in order and in bounded memory.

use std::ops::ControlFlow;

use crate::input::{Item, Items};
use crate::records::{self, Artifact};
use crate::trust::Rules;
use crate::{Error, Input, Limits, Report, Source, parallel};

/// Large enough that handing a batch to a thread costs little beside verifying it.
const BATCH_BYTES: usize = 256 << 10;
const BATCH_ITEMS: usize = 256;

/// A verified item, while its JSON is still at hand.
pub(crate) struct Examined<'a> {
    pub(crate) report: Report,
    pub(crate) artifact: Option<&'a Artifact<'a>>,
    /// The position of its input among all the inputs.
    #[cfg_attr(not(feature = "audit"), expect(dead_code))]
    pub(crate) input: usize,
}

struct Job {
    item: Result<Item, Error>,
    input: usize,
    file: String,
}

struct Batches<'a, I> {
    inputs: std::iter::Enumerate<I>,
    current: Option<(usize, Items<'a>)>,
    limits: Limits,
}

impl<'a, I: Iterator<Item = Input<'a>>> Iterator for Batches<'a, I> {
    type Item = Vec<Job>;

    fn next(&mut self) -> Option<Vec<Job>> {
        let (mut batch, mut bytes) = (Vec::new(), 0);
        while bytes < BATCH_BYTES && batch.len() < BATCH_ITEMS {
            let Some((input, items)) = &mut self.current else {
                let Some((index, input)) = self.inputs.next() else { break };
                self.current = Some((index, Items::new(input, &self.limits)));
                continue;
            };
            if !batch.is_empty() && items.may_pause() {
                break;
            }
            match items.next() {
                Some(item) => {
                    bytes += item.as_ref().map_or(0, Item::size);
                    batch.push(Job { item, input: *input, file: items.name.clone() });
                }
                None => self.current = None,
            }
        }
        Some(batch).filter(|batch| !batch.is_empty())
    }
}

/// Runs `digest` on each item, on any thread, and hands the results to `each` in input order.
pub(crate) fn examine_inputs<'a, T: Send>(
    rules: &Rules,
    inputs: impl Iterator<Item = Input<'a>> + Send,
    digest: impl Fn(Examined<'_>) -> T + Sync,
    mut each: impl FnMut(Result<T, Error>) -> ControlFlow<()>,
) {
    let batches = Batches { inputs: inputs.fuse().enumerate(), current: None, limits: rules.options.limits };
    let work = |batch: Vec<Job>| {
        let mut results = Vec::with_capacity(batch.len());
        for Job { item, input, file } in batch {
            match item {
                Ok(Item { content, line, index }) => {
                    records::examine_item(rules, content, &mut |report, artifact, entry| {
                        let source = Some(Source { file: file.clone(), line, index: entry.or(index) });
                        results.push(Ok(digest(Examined { report: Report { source, ..report }, artifact, input })));
                    })
                }
                Err(error) => results.push(Err(error)),
            }
        }
        results
    };
    parallel::map_in_order(rules.options.threads, batches, work, |results| results.into_iter().try_for_each(&mut each));
}

/// [`examine_inputs`] for callers that need every input whole: the first read error ends it.
pub(crate) fn examine_all<'a, T: Send>(
    rules: &Rules,
    inputs: impl Iterator<Item = Input<'a>> + Send,
    digest: impl Fn(Examined<'_>) -> T + Sync,
    mut each: impl FnMut(T),
) -> Result<(), Error> {
    let mut outcome = Ok(());
    examine_inputs(rules, inputs, digest, |result| {
        outcome = result.map(&mut each);
        if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    outcome
}

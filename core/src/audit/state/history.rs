//! A state that is kept as files: one for each segment, and a manifest. Replacing the manifest is what changes it.

use std::collections::HashMap;
use std::io;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::audit::report::{AuditReport, Counts, InputDigest, TimeRange};
use crate::audit::state::files::HistoryFiles;
use crate::audit::state::keys::Section;
use crate::audit::state::manifest::{HISTORY_FORMAT, StoredManifest, StoredSegment, check_whole};
use crate::audit::state::pages::Location;
use crate::audit::state::segments::{State, merge_if_due};
use crate::audit::state::table::{Changes, Segment};
use crate::audit::state::values::{malformed, unreadable};
use crate::crypto::digest::Digest;
use crate::error::Error;
use crate::finding::Verdict;
use crate::time;

const MANIFEST: &str = "manifest";
/// An empty file that is there while a change is made. Only then may a newer segment be missing from the manifest.
const CHANGING: &str = "changing";
/// Far more than any manifest takes.
const MAX_MANIFEST_BYTES: u64 = 1 << 20;

/// What a history lists of one period.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct AuditedPeriod {
    /// Its number, from 1.
    pub period: u32,
    /// When it was audited, by the auditor's clock.
    pub audited_at: String,
    /// The span of its transactions.
    pub transaction_times: Option<TimeRange>,
    /// Its items by verdict.
    pub counts: Counts,
    /// The audit's verdict.
    pub verdict: Verdict,
    /// What was read.
    pub inputs: Vec<InputDigest>,
}

/// Any number of periods. An audit reads only what its input touches, and adds one file.
pub struct History {
    files: Arc<dyn HistoryFiles>,
    state: State,
    has_manifest: bool,
}

impl History {
    /// So many of the newest periods are never merged, and so can be taken back.
    pub const UNDOABLE_PERIODS: usize = 7;

    /// A history with no files is empty. One that has lost a file is an error.
    pub fn open(files: impl HistoryFiles + 'static) -> Result<Self, Error> {
        let files: Arc<dyn HistoryFiles> = Arc::new(files);
        let sizes: HashMap<String, u64> = files.list().map_err(unreadable)?.into_iter().collect();
        let mut state = State { is_in_history: true, ..State::empty() };
        let Some(&size) = sizes.get(MANIFEST) else {
            let has_segments = sizes.keys().any(|name| name.ends_with(StoredSegment::EXTENSION));
            return if has_segments {
                Err(damaged(MANIFEST, "it is missing"))
            } else {
                Ok(Self { files, state, has_manifest: false })
            };
        };
        let mut file = vec![0; size.min(MAX_MANIFEST_BYTES) as usize];
        files.read(MANIFEST, 0, &mut file).map_err(unreadable)?;
        let manifest = StoredManifest::read(&file, HISTORY_FORMAT)
            .and_then(|(manifest, end)| check_whole(&file, end).map(|()| manifest));
        for stored in manifest.map_err(|cause| damaged(MANIFEST, &cause))?.segments {
            let name = stored.file_name();
            match sizes.get(&name) {
                None => return Err(damaged(&name, "it is missing")),
                Some(&size) if size != stored.size as u64 => {
                    return Err(damaged(&name, &format!("it has {size} bytes and should have {}", stored.size)));
                }
                Some(_) => {
                    state.segments.push(Segment::open(stored, Location::File(files.clone(), name)).map_err(unreadable)?)
                }
            }
        }
        let is_newer = |name: &&String| StoredSegment::period_in(name).is_some_and(|period| period > state.periods());
        if let Some(newer) = sizes.keys().filter(is_newer).min().filter(|_| !sizes.contains_key(CHANGING)) {
            return Err(Error::Unreadable(format!(
                "the history's {MANIFEST} is older than its file {newer}. Restore the whole folder from one backup, \
                 or remove that file if its period was taken back"
            )));
        }
        state.digest = Digest::of(file);
        Ok(Self { files, state, has_manifest: true })
    }

    /// Whether it holds nothing yet.
    pub fn is_empty(&self) -> bool {
        self.state.is_empty()
    }

    /// Has an empty history go on from a state. Its files change only when a period is added.
    pub fn start_from(&mut self, state: State) -> Result<(), Error> {
        if !self.is_empty() {
            return Err(Error::InvalidOption(
                "a state can only start an empty history, and this one has periods".into(),
            ));
        }
        self.state = State { is_in_history: true, previous: None, ..state };
        Ok(())
    }

    /// What to give an audit as [`AuditOptions::state`](crate::AuditOptions::state), or to write as one file.
    pub fn state(&self) -> State {
        self.state.clone()
    }

    /// Adds the period of an audit that read [`History::state`] and saved one, whole or not at all.
    pub fn add(&mut self, report: &AuditReport, audited_at: &str) -> Result<(), Error> {
        let ids = |segments: &[Segment]| segments.iter().map(|segment| segment.stored.id).collect::<Vec<_>>();
        let period = report.state.as_ref().and_then(|state| state.segments.split_last());
        let Some((period, _)) = period.filter(|(_, earlier)| ids(earlier) == ids(&self.state.segments)) else {
            return Err(Error::InvalidOption("the report has no state that continues this history".into()));
        };
        let listed = AuditedPeriod {
            period: period.stored.last_period,
            audited_at: time::spell(time::parse_option(audited_at)?),
            transaction_times: report.transaction_times.clone(),
            counts: report.counts,
            verdict: report.verdict,
            inputs: report.inputs.clone(),
        };
        self.change(|segments, files| {
            let mut listing = Changes::default();
            listing.put(&Section::Periods.numbered(listed.period.into()), &serde_json::to_vec(&listed)?);
            let mut added = Segment::merge(&[period.clone(), listing.into_segment(listed.period)?], Some(files))?;
            added.stored.is_one_period = true;
            segments.push(added);
            let recent = segments.split_off(segments.len().saturating_sub(Self::UNDOABLE_PERIODS));
            merge_if_due(segments, Some(files))?;
            segments.extend(recent);
            Ok(())
        })
    }

    /// Takes back the newest period, and gives its number.
    pub fn undo(&mut self) -> Result<u32, Error> {
        let period = match self.state.segments.last() {
            Some(newest) if newest.stored.is_one_period => newest.stored.last_period,
            Some(_) => {
                return Err(Error::InvalidOption(format!(
                    "period {} is merged with earlier ones, so it cannot be taken back",
                    self.state.periods()
                )));
            }
            None => return Err(Error::InvalidOption("the history has no period to take back".into())),
        };
        self.change(|segments, _| {
            segments.pop();
            Ok(())
        })?;
        Ok(period)
    }

    /// Oldest first. Periods that were saved as state files, before the history began, are not among them.
    pub fn periods(&self) -> Result<Vec<AuditedPeriod>, Error> {
        self.state.audited_periods()
    }

    fn change(
        &mut self,
        edit: impl FnOnce(&mut Vec<Segment>, &Arc<dyn HistoryFiles>) -> io::Result<()>,
    ) -> Result<(), Error> {
        let outcome = self.files.write(CHANGING, &mut |_| Ok(())).and_then(|()| self.write_changed(edit));
        // Whichever manifest now stands, no other segment counts. The next change removes any that cannot go now.
        self.remove_unlisted().and_then(|()| self.files.remove(CHANGING)).ok();
        outcome.map_err(|fault| Error::Unreadable(format!("the history was not changed: {fault}")))
    }

    fn remove_unlisted(&self) -> io::Result<()> {
        let listed: Vec<String> = self.state.segments.iter().map(|segment| segment.stored.file_name()).collect();
        let is_unlisted = |name: &String| name.ends_with(StoredSegment::EXTENSION) && !listed.contains(name);
        self.files
            .list()?
            .into_iter()
            .map(|(name, _)| name)
            .filter(is_unlisted)
            .try_for_each(|it| self.files.remove(&it))
    }

    fn write_changed(
        &mut self,
        edit: impl FnOnce(&mut Vec<Segment>, &Arc<dyn HistoryFiles>) -> io::Result<()>,
    ) -> io::Result<()> {
        // Segments are never without a manifest, so that its loss cannot pass for a first period that was cut short.
        if !self.has_manifest {
            self.write_manifest(&StoredManifest::default())?;
            self.has_manifest = true;
        }
        let mut next = self.state.clone();
        if next.segments.iter().any(|segment| matches!(segment.pages.location, Location::Memory(_))) {
            next.segments = vec![Segment::merge(&next.segments, Some(&self.files))?];
        }
        edit(&mut next.segments, &self.files)?;
        next.digest = self.write_manifest(&next.manifest())?;
        self.state = next;
        Ok(())
    }

    fn write_manifest(&self, manifest: &StoredManifest) -> io::Result<Digest> {
        let mut file = manifest.header(HISTORY_FORMAT);
        file.extend(Digest::of(&file).0);
        self.files.write(MANIFEST, &mut |out| out.write_all(&file))?;
        Ok(Digest::of(file))
    }
}

impl State {
    pub(super) fn audited_periods(&self) -> Result<Vec<AuditedPeriod>, Error> {
        let read = |(_, json): (_, Vec<u8>)| serde_json::from_slice(&json).map_err(|_| malformed());
        self.all_in(Section::Periods).map(|entry| read(entry?)).collect()
    }
}

fn damaged(file: &str, cause: &str) -> Error {
    Error::Unreadable(format!("the history's file {file} cannot be used: {cause}. Restore the folder from a backup"))
}

//! From the chosen files to streams of evidence, in the order in which the command reads them.

use std::collections::{HashMap, HashSet};
use std::io::{self, Read};
use std::iter;

use counterfoil::input::StampedFile;
use counterfoil::plain_text::visible;
use counterfoil::{AuditReport, Input, Kind, TimestampCheck, TimestampRoots};
use counterfoil_intake::{Digests, Format, Inputs, Intake, IntakeOptions, Treatment, failing_input};

use super::given::Given;
use super::holding::Holding;
use super::host_file::{HostFile, Origin};

const MAX_REASONS: usize = 5;

struct Found<'a> {
    file: &'a HostFile,
    /// A file without a format is skipped.
    format: Option<Format>,
    /// Only a file that was chosen by itself is looked at for this.
    holding: Option<Holding>,
    stamp: Option<&'a HostFile>,
}

pub struct Evidence<'a> {
    files: Vec<Found<'a>>,
    timestamp_roots: TimestampRoots,
    intake: Intake,
}

impl<'a> Evidence<'a> {
    pub fn find(given: &'a Given) -> Result<Self, String> {
        let mut files = Vec::new();
        for file in in_order(&given.evidence) {
            let holding = (file.origin == Origin::Named).then(|| Holding::of(file)).transpose()?;
            let is_left_out = given.excluded.contains(&visible(&file.name)) || file.is_among(given.own_files());
            let format = match treatment(file, holding) {
                // One that is in its own box too does no harm here, but keys that came with the evidence may.
                Err(_) if is_left_out && holding != Some(Holding::Keys) => None,
                Err(problem) => return Err(problem),
                Ok(Treatment::Ignore) => continue,
                Ok(Treatment::Take(format)) if !is_left_out => Some(format),
                Ok(_) => None,
            };
            files.push(Found { file, format, holding, stamp: None });
        }
        let timestamp_roots = given.timestamp_roots()?;
        if !timestamp_roots.is_empty() {
            attach_stamps(&mut files);
        }
        let (mut options, excluded) = (IntakeOptions::default(), given.excluded.clone());
        options.exclusion =
            Some(Box::new(move |archive, path| excluded.contains(&visible(&format!("{archive}!{path}")))));
        Ok(Self { files, timestamp_roots, intake: Intake::new(options) })
    }

    pub fn inputs(&self, digests: Digests) -> impl Iterator<Item = Input<'static>> + Send {
        self.files.iter().flat_map(move |&Found { file, format, stamp, .. }| -> Inputs {
            match (format, stamp) {
                (None, _) => Box::new(self.intake.skip(&file.name).into_iter()),
                (Some(format), None) => self.intake.inputs(&file.name, format, file.open(), digests),
                (Some(format), Some(stamp)) => self
                    .stamped_inputs(file, format, stamp, digests)
                    .unwrap_or_else(|error| Box::new(iter::once(failing_input(&file.name, error)))),
            }
        })
    }

    fn stamped_inputs(
        &self,
        file: &HostFile,
        format: Format,
        stamp: &HostFile,
        digests: Digests,
    ) -> io::Result<Inputs> {
        // Of a stamp that is too large, enough for the core to say so.
        let stamp = stamp.read_start(TimestampCheck::MAX_STAMP_BYTES as u64 + 1).map_err(io::Error::other)?;
        let stamped = StampedFile::new(file.open(), &stamp, &self.timestamp_roots)?;
        let stamp = stamped.stamp();
        Ok(Box::new(self.intake.inputs(&file.name, format, stamped, digests).map(move |input| input.stamped(&stamp))))
    }

    pub fn skipped(&self) -> Vec<String> {
        self.intake.skipped()
    }

    /// The start of the file or member that the page shows under this name.
    pub fn read(&self, name: &str, most: usize) -> Result<Vec<u8>, String> {
        // An archive's member can be read only until the next is asked for.
        let mut inputs = self.inputs(Digests::NotWanted);
        let input = inputs.find(|input| visible(input.name()) == name).ok_or_else(|| format!("{name} is not there"))?;
        let mut bytes = Vec::new();
        input.into_reader().take(most as u64).read_to_end(&mut bytes).map_err(|error| format!("{name}: {error}"))?;
        Ok(bytes)
    }

    /// What the files are, if the audit met nothing in them that is, or may once have been, evidence.
    pub fn reasons_for_none(&self, audit: &AuditReport) -> Option<Vec<String>> {
        let met_nothing = audit.counts_by_kind.is_empty() && audit.faults.is_empty();
        let reason = |Found { file, format, holding, .. }: &Found<'_>| match holding {
            Some(Holding::Other(what)) => Some(format!("{} is {what}.", file.name)),
            _ if format.is_none() => Some(format!("{} was not read as evidence.", file.name)),
            _ => met_nothing.then(|| format!("{} holds no record.", file.name)),
        };
        let mut reasons: Vec<String> = self.files.iter().map(reason).collect::<Option<_>>()?;
        if reasons.len() > MAX_REASONS {
            reasons = vec![format!("None of the {} files gave a record.", reasons.len())];
        }
        audit.counts_by_kind.keys().all(|&kind| kind == Kind::Unknown).then_some(reasons)
    }
}

/// A file that was chosen by itself, and belongs in another box, is refused.
fn treatment(file: &HostFile, holding: Option<Holding>) -> Result<Treatment, String> {
    let Some(holding) = holding else {
        let inside = file.name.split_once('/').map_or("", |(_, inside)| inside);
        return Treatment::of_file(inside, || Ok(file.peek())).map_err(|error| file.blame(error));
    };
    match (holding, holding.directions(file)) {
        (Holding::Stamp, _) => Ok(Treatment::Skip),
        (Holding::Evidence | Holding::Table | Holding::Archive, _) | (_, None) => {
            Ok(Treatment::Take(Format::of_chosen_file(&file.name, || Ok(file.peek()))))
        }
        (_, Some(directions)) => Err(directions),
    }
}

/// Gives each file the `FILE.tsr` beside it, which is then no longer among those skipped.
fn attach_stamps(files: &mut Vec<Found<'_>>) {
    let unread = files.iter().filter(|found| found.format.is_none());
    let stamps: HashMap<&str, &HostFile> =
        unread.filter_map(|&Found { file, .. }| Some((file.name.strip_suffix(".tsr")?, file))).collect();
    for found in files.iter_mut().filter(|found| found.format.is_some()) {
        found.stamp = stamps.get(found.file.name.as_str()).copied();
    }
    let attached: HashSet<&String> = files.iter().filter_map(|found| found.stamp).map(|stamp| &stamp.name).collect();
    files.retain(|found| found.format.is_some() || !attached.contains(&found.file.name));
}

/// As they were given, and by name within a folder.
fn in_order(files: &[HostFile]) -> Vec<&HostFile> {
    let mut ranks = HashMap::new();
    let mut ranked = Vec::new();
    for file in files {
        let (path, next_rank) = (Vec::from_iter(file.name.split('/')), ranks.len());
        ranked.push((*ranks.entry(path[0]).or_insert(next_rank), path, file));
    }
    ranked.sort_by(|one, other| (one.0, &one.1).cmp(&(other.0, &other.1)));
    ranked.into_iter().map(|(.., file)| file).collect()
}

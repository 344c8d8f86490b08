//! Gaps, forks, broken links, missing starts and saved heads.

use super::findings::{Findings, Place};
use super::{AuditOptions, ChainBreak, ChainId, ChainShape, Head, Heads};
use crate::crypto::Digest;
use crate::{Code, Severity};

/// An entry of a chain that states its positions.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Link {
    pub(super) position: u64,
    pub(super) hash: Digest,
    pub(super) previous: Option<Digest>,
    pub(super) place: Place,
}

/// Checks chains one at a time, and gathers their heads.
pub(super) struct Chains<'a> {
    options: &'a AuditOptions,
    findings: &'a mut Findings,
    heads: Vec<Head>,
    shapes: Vec<ChainShape>,
    /// Those of the chain being checked.
    breaks: Vec<ChainBreak>,
}

pub(super) struct ChainResults {
    pub(super) heads: Heads,
    pub(super) shapes: Vec<ChainShape>,
    pub(super) checked: u64,
    pub(super) carried_forward: u64,
}

impl<'a> Chains<'a> {
    pub(super) fn new(options: &'a AuditOptions, findings: &'a mut Findings) -> Self {
        Self { options, findings, heads: Vec::new(), shapes: Vec::new(), breaks: Vec::new() }
    }

    pub(super) fn check_positions(&mut self, id: ChainId, mut links: Vec<Link>) {
        links.sort_unstable();
        links.dedup_by_key(|link| (link.position, link.hash));
        let (Some(first), Some(last)) = (links.first(), links.last()) else { return };
        let saved = self.saved_head(&id);
        let follows_head =
            |link: &Link| saved.is_some_and(|(at, hash)| link.position == at + 1 && link.previous == Some(hash));
        if first.position > 1 {
            let is_after_head = saved.is_some_and(|(at, _)| first.position == at + 1);
            self.check_start(&id, first.position, is_after_head, first.place);
        }
        if let Some((at, _)) =
            saved.filter(|&head| !links.iter().any(|l| (l.position, l.hash) == head || follows_head(l)))
        {
            let cause = match at {
                _ if last.position < at => format!("It ends at {}, so its newest entries were removed", last.position),
                _ if first.position > at + 1 => format!("It resumes at {}, so entries are missing", first.position),
                _ => "Its history was rewritten".to_owned(),
            };
            self.miss_head(&id, at, &cause, last.place);
        }

        let mut before: &[Link] = &[];
        for group in links.chunk_by(|one, other| one.position == other.position) {
            let position = group[0].position;
            let places = || group.iter().map(|link| link.place);
            if group.len() > 1 {
                let what = format!("has {} different entries at position {position}", group.len());
                self.fault(&id, Code::ChainFork, (position, position), &what, places());
            }
            match before.last() {
                Some(previous) if previous.position + 1 < position => {
                    let missing = (previous.position + 1, position - 1);
                    let what = format!("lacks {}, which was removed, not exported or not valid", positions(missing));
                    self.fault(&id, Code::ChainGap, missing, &what, places().chain([previous.place]));
                }
                None if position > 1 => {}
                _ => {
                    let is_linked = |link: &&Link| match link.previous {
                        Some(hash) => before.binary_search_by_key(&hash, |candidate| candidate.hash).is_ok(),
                        None => before.is_empty(),
                    };
                    for link in group.iter().filter(|link| !is_linked(link)) {
                        let what =
                            format!("is broken at position {position}, whose link is not its predecessor's hash");
                        self.fault(&id, Code::ChainBroken, (position, position), &what, [link.place]);
                    }
                }
            }
            before = group;
        }
        self.conclude(id, (first.position, last.position), last.hash);
    }

    /// The position and hash that an earlier audit saved for this chain.
    pub(super) fn saved_head(&self, id: &ChainId) -> Option<(u64, Digest)> {
        let head = self.options.heads.as_ref()?.get(id)?;
        Some((head.position, Digest::from_hex(&head.hash)?))
    }

    /// Judges a chain whose first entry, at `position`, is not its start.
    pub(super) fn check_start(&mut self, id: &ChainId, position: u64, is_after_head: bool, place: Place) {
        let remedy = match is_after_head {
            true if !self.options.complete => return,
            true => "The input was said to be the whole history",
            false => "Supply it, or the heads of the audit that ended there, or accept starts for a first audit",
        };
        let missing = (1, position - 1);
        self.fault(
            id,
            Code::ChainStartMissing,
            missing,
            &format!("lacks its start, {}. {remedy}", positions(missing)),
            [place],
        );
    }

    pub(super) fn miss_head(&mut self, id: &ChainId, at: u64, cause: &str, place: Place) {
        let what = format!("neither contains nor continues from its saved head, at position {at}. {cause}");
        self.fault(id, Code::HeadMismatch, (at, at), &what, [place]);
    }

    pub(super) fn fault(
        &mut self,
        id: &ChainId,
        code: Code,
        (from, to): (u64, u64),
        what: &str,
        places: impl IntoIterator<Item = Place>,
    ) {
        let is_accepted = code == Code::ChainStartMissing && self.options.accept_starts && !self.options.complete;
        let severity = if is_accepted { Severity::Warning } else { Severity::Error };
        self.findings.add(severity, code, format!("the chain of {id} {what}."), places);
        self.breaks.push(ChainBreak { code, severity, from, to });
    }

    pub(super) fn conclude(&mut self, id: ChainId, (first, last): (u64, u64), hash: Digest) {
        let breaks = std::mem::take(&mut self.breaks);
        if self.options.keep_detail {
            self.shapes.push(ChainShape { id: id.clone(), first, last, breaks });
        }
        self.heads.push(Head { id, position: last, hash: hash.to_string() });
    }

    /// Deals with the saved chains that the input lacks.
    pub(super) fn finish(mut self) -> ChainResults {
        self.heads.sort_unstable_by(|one, other| one.id.cmp(&other.id));
        let saved = self.options.heads.iter().flat_map(Heads::chains);
        let mut absent: Vec<Head> =
            saved.filter(|old| self.heads.binary_search_by(|new| new.id.cmp(&old.id)).is_err()).cloned().collect();
        if self.options.complete {
            for head in std::mem::take(&mut absent) {
                let what =
                    format!("has vanished: it reached position {}, and the whole history lacks it", head.position);
                self.fault(&head.id, Code::HeadMismatch, (1, head.position), &what, []);
            }
        }
        if self.options.heads.is_none() && !self.heads.is_empty() {
            let message =
                "no saved heads were given, so removal of the newest rows, or of a whole chain, cannot be seen.";
            self.findings.add(Severity::Note, Code::NoSavedHeads, message, []);
        }
        let (checked, carried_forward) = (self.heads.len() as u64, absent.len() as u64);
        self.heads.extend(absent);
        ChainResults { heads: Heads::new(self.heads), shapes: self.shapes, checked, carried_forward }
    }
}

fn positions((from, to): (u64, u64)) -> String {
    if from == to { format!("position {from}") } else { format!("positions {from} to {to}") }
}

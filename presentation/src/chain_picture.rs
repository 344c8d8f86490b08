//! A damaged chain as dots on a line, with its breaks. Coordinates are percentages of the width.

use counterfoil::Code;
use counterfoil::audit::{ChainBreak, ChainShape};
use serde::Serialize;

/// A longer chain is drawn as a line between its ends.
const MAX_DOTS: u64 = 60;
const MAX_BREAKS: usize = 40;

#[derive(Serialize)]
pub struct ChainPicture {
    pub name: String,
    pub extent: String,
    pub faults: String,
    pub dots: Vec<f64>,
    pub links: Vec<(f64, f64)>,
    pub gaps: Vec<(f64, f64)>,
    pub marks: Vec<(f64, char)>,
}

impl ChainPicture {
    pub fn of(chain: &ChainShape) -> Self {
        let mut breaks: Vec<_> = chain.breaks.iter().take(MAX_BREAKS).collect();
        breaks.sort_by_key(|fault| fault.from);
        // A long missing start gets one step, so that it does not squeeze the rest.
        let lowest = chain.first - u64::from(breaks.iter().any(|fault| fault.from < chain.first));
        let highest = chain.last + u64::from(breaks.iter().any(|fault| fault.to > chain.last));
        let span = (highest - lowest).max(12) as f64;
        let x =
            |position: u64| (200.0 + 9600.0 * (position.clamp(lowest, highest) - lowest) as f64 / span).round() / 100.0;

        let absent: Vec<_> = breaks.iter().filter(|fault| fault.code == Code::ChainGap).collect();
        let starts = [chain.first].into_iter().chain(absent.iter().map(|gap| gap.to + 1));
        let runs: Vec<(u64, u64)> = starts.zip(absent.iter().map(|gap| gap.from - 1).chain([chain.last])).collect();
        let dots = match chain.last - chain.first < MAX_DOTS {
            true => runs.iter().flat_map(|&(from, to)| from..=to).map(x).collect(),
            false => runs.iter().flat_map(|&(from, to)| [from, to]).map(x).collect(),
        };
        let is_missing =
            |fault: &ChainBreak| fault.code == Code::ChainGap || fault.from < chain.first || fault.to > chain.last;
        let gaps = breaks
            .iter()
            .filter(|fault| is_missing(fault))
            .map(|fault| (x(fault.from.min(highest) - 1), x(fault.to.max(lowest) + 1)));
        let marks = breaks
            .iter()
            .map(|fault| ((x(fault.from) + x(fault.to)) / 2.0, if fault.code == Code::ChainFork { 'Y' } else { '×' }));
        Self {
            name: chain.id.to_string(),
            extent: range(chain.first, chain.last),
            faults: faults(chain),
            dots,
            links: runs.iter().map(|&(from, to)| (x(from), x(to))).collect(),
            gaps: gaps.collect(),
            marks: marks.collect(),
        }
    }
}

pub fn range(from: u64, to: u64) -> String {
    if from == to { from.to_string() } else { format!("{from} to {to}") }
}

pub fn faults(chain: &ChainShape) -> String {
    let shown = chain.breaks.iter().take(4).map(|fault| format!("{} at {}", fault.code, range(fault.from, fault.to)));
    match chain.breaks.len() {
        ..=4 => shown.collect::<Vec<_>>().join(", "),
        count => format!("{} and {} more", shown.collect::<Vec<_>>().join(", "), count - 4),
    }
}

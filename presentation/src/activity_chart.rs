//! The geometry of the page's chart: a stack of blocks for each stretch of time, one unit high for each transaction.

use std::collections::BTreeMap;

use counterfoil::Outcome;
use counterfoil::ledger::Activity;
use serde::Serialize;

const BAR_PITCH: usize = 10;
const BAR_WIDTH: usize = 8;

#[derive(Serialize)]
pub struct ActivityChart {
    pub step: String,
    pub width: usize,
    pub highest: u64,
    /// When the first and the last bar begin.
    pub first: String,
    pub last: String,
    pub blocks: Vec<Block>,
    pub totals: BTreeMap<Outcome, u64>,
    pub undated: u64,
}

#[derive(Serialize)]
pub struct Block {
    pub left: usize,
    pub width: usize,
    pub top: u64,
    pub count: u64,
    pub outcome: Outcome,
    pub start: String,
}

impl ActivityChart {
    /// `None` if there is nothing to draw.
    pub fn of(activity: &Activity) -> Option<Self> {
        let highest = activity.bars.iter().map(|bar| bar.counts.values().sum()).max()?;
        let (mut blocks, mut totals) = (Vec::new(), BTreeMap::new());
        for (position, bar) in activity.bars.iter().enumerate() {
            let (left, mut top) = (position * BAR_PITCH + (BAR_PITCH - BAR_WIDTH) / 2, highest);
            for (&outcome, &count) in &bar.counts {
                top -= count;
                blocks.push(Block { left, width: BAR_WIDTH, top, count, outcome, start: to_the_minute(&bar.start) });
                *totals.entry(outcome).or_default() += count;
            }
        }
        Some(Self {
            step: activity.step.clone(),
            width: activity.bars.len() * BAR_PITCH,
            highest,
            first: to_the_minute(&activity.bars.first()?.start),
            last: to_the_minute(&activity.bars.last()?.start),
            blocks,
            totals,
            undated: activity.undated,
        })
    }
}

fn to_the_minute(time: &str) -> String {
    time.replace(":00.000Z", " UTC").replacen('T', " ", 1)
}

//! The public approval log. Nobody signs its lines, so only the approvals in them tie one period to the next.

use std::collections::HashSet;

use crate::audit::chains::check::check_chain;
use crate::audit::chains::entry::{ChainEntry, Predecessor, merge_copies};
use crate::audit::chains::tally::{ChainFaults, ChainTally};
use crate::audit::heads::{ChainId, ChainKind};
use crate::audit::register::Register;
use crate::crypto::digest::ShortDigest;

pub(crate) fn check_log(
    lines: &mut Vec<ChainEntry<ShortDigest>>,
    tally: &mut ChainTally<'_>,
    register: &mut Register<'_>,
) {
    merge_copies(lines);
    forget_respelled(lines);
    check_chain(ChainFaults::new(ChainId::new(ChainKind::ApprovalLog, ""), None), lines, tally, register);
}

/// An earlier period's line gives way to this input's line of the same approval, since either may have been edited.
fn forget_respelled(lines: &mut Vec<ChainEntry<ShortDigest>>) {
    let supplied: HashSet<ShortDigest> = lines.iter().filter(|line| line.seen.is_new()).map(|line| line.says).collect();
    let is_respelled = |line: &ChainEntry<ShortDigest>| line.seen.place.is_none() && supplied.contains(&line.says);
    let forgotten: HashSet<ShortDigest> =
        lines.iter().filter(|line| is_respelled(line)).map(|line| line.hash.short()).collect();
    lines.retain(|line| !is_respelled(line));
    for line in lines.iter_mut().filter(|line| line.seen.place.is_none()) {
        if line.previous.is_some_and(|link| forgotten.contains(&link)) {
            line.excuse = line.excuse.max(Predecessor::AcceptedLink);
        }
    }
}

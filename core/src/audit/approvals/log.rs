//! The public approval log. Nobody signs its lines, so only the approvals in them tie one period to the next.

use std::collections::HashSet;

use crate::audit::chains::check::check_chain;
use crate::audit::chains::entry::{ChainEntry, Predecessor, merge_copies};
use crate::audit::chains::faults::Chain;
use crate::audit::checks::Checks;
use crate::audit::heads::{ChainId, ChainKind};
use crate::crypto::digest::ShortDigest;

pub(crate) fn check_log(lines: &mut Vec<ChainEntry<ShortDigest>>, checks: &mut Checks<'_>) {
    let chain = Chain::of(ChainId::new(ChainKind::ApprovalLog, ""), lines, checks.options);
    merge_copies(lines);
    forget_respelled(lines);
    check_chain(chain, lines, checks);
}

/// An earlier period's line gives way to this input's line of the same approval, since either may have been edited.
fn forget_respelled(lines: &mut Vec<ChainEntry<ShortDigest>>) {
    let supplied: HashSet<ShortDigest> =
        lines.iter().filter(|line| line.presence.is_new()).map(|line| line.facts).collect();
    let is_respelled = |line: &ChainEntry<ShortDigest>| line.presence.place.is_none() && supplied.contains(&line.facts);
    let forgotten: HashSet<ShortDigest> =
        lines.iter().filter(|line| is_respelled(line)).map(|line| line.hash.short()).collect();
    lines.retain(|line| !is_respelled(line));
    for line in lines.iter_mut().filter(|line| line.presence.place.is_none()) {
        if line.previous.is_some_and(|link| forgotten.contains(&link)) {
            line.predecessor = line.predecessor.max(Predecessor::RewriteAccepted);
        }
    }
}

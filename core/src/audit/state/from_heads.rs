//! Reads a state, or makes one from saved heads.

use crate::audit::chains::entry::{ChainEntry, Predecessor};
use crate::audit::heads::{ChainKind, Heads};
use crate::audit::presence::Presence;
use crate::audit::state::caller_chains::{StoredCallerChain, UnreadRuns};
use crate::audit::state::contents::Summary;
use crate::audit::state::feature::{HAS_STATE, needs_state_feature};
use crate::audit::state::file::State;
use crate::audit::state::groups::StoredGroup;
use crate::audit::state::section::{SectionWriter, unusable};
use crate::audit::transactions::group::Group;
use crate::crypto::digest::{Digest, ShortDigest};
use crate::error::Error;
use crate::kinds::facts::{ExecutionEvent, SessionId, Stage};
use crate::kinds::packed_id::PackedId;

impl State {
    /// Reads a saved state, or saved heads. One that is cut short or edited is an error.
    pub fn parse(file: impl Into<Vec<u8>>) -> Result<Self, Error> {
        if !HAS_STATE {
            return Err(needs_state_feature());
        }
        let file = file.into();
        if Self::is_start_of_one(&file) {
            return Self::from_file(file);
        }
        let heads = Heads::parse(&file).map_err(|as_heads| match file.len() {
            0 => unusable("it is empty, so it was cut short or never written"),
            _ => unusable(&format!("it does not start as a state does, and {as_heads}")),
        })?;
        Ok(state_of(&heads)?.standing_for(Digest::of(file)))
    }
}

fn state_of(heads: &Heads) -> Result<State, Error> {
    let (mut summary, mut callers, mut clusters) =
        (Summary::default(), SectionWriter::default(), SectionWriter::default());
    for head in heads.chains() {
        let Some(at) = head.position_and_hash() else { continue };
        match head.id.kind {
            ChainKind::Caller => {
                callers.write(&StoredCallerChain::of(
                    head.id.name.clone(),
                    &[saved_head(at, ())],
                    &UnreadRuns::default(),
                ))?;
            }
            ChainKind::Authorization => {
                let authorization = PackedId::new(&head.id.name);
                let unknown = ExecutionEvent {
                    authorization,
                    transaction: None,
                    session: SessionId::default(),
                    stage: Stage::Other,
                    time: None,
                };
                let cluster = Group { statements: Vec::new(), events: vec![saved_head(at, unknown)] };
                clusters.write(&StoredGroup::of(&cluster, true)?)?;
            }
            ChainKind::Policy => summary.approvals.by_policy.entry(head.id.clone()).or_default().saved_head = Some(at),
            ChainKind::ApprovalLog => summary.approvals.log.push(saved_head(at, ShortDigest::default())),
        }
    }
    summary.into_state(callers, clusters)
}

fn saved_head<T>((position, hash): (u64, Digest), says: T) -> ChainEntry<T> {
    ChainEntry {
        excuse: Predecessor::SavedHead,
        ..ChainEntry::new(position, hash, None, Presence::earlier(None), says)
    }
}

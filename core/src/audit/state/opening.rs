//! Reads a state of any version, or makes one from saved heads.

use crate::audit::chains::entry::{ChainEntry, Predecessor};
use crate::audit::heads::{ChainKind, Heads};
use crate::audit::presence::Presence;
use crate::audit::state::caller_pages::ReadPages;
use crate::audit::state::segments::State;
use crate::audit::state::summary::Summary;
use crate::audit::state::update::StateUpdate;
use crate::audit::state::values::{malformed, unusable};
use crate::audit::state::version_1;
use crate::audit::transactions::group::Group;
use crate::crypto::digest::{Digest, ShortDigest};
use crate::error::Error;
use crate::kinds::facts::{ExecutionEvent, SessionId, Stage};
use crate::kinds::packed_id::PackedId;
use crate::kinds::shared_terms::MemberHash;

impl State {
    /// Reads a saved state, or saved heads. One that is cut short or edited is an error.
    pub fn parse(file: impl Into<Vec<u8>>) -> Result<Self, Error> {
        let file = file.into();
        let converted = if file.starts_with(version_1::FORMAT.as_bytes()) {
            version_1::convert(&file)?
        } else if file.starts_with(b"counterfoil-state/") {
            return Self::from_file(file);
        } else {
            Self::of_heads(&Heads::parse(&file).map_err(|as_heads| match file.len() {
                0 => unusable("it is empty, so it was cut short or never written"),
                _ => unusable(&format!("it does not start as a state does, and {as_heads}")),
            })?)?
        };
        Ok(Self { digest: Digest::of(file), ..converted })
    }

    /// A state that holds one entry of each chain, and sums up no period.
    pub(crate) fn of_heads(heads: &Heads) -> Result<Self, Error> {
        let (nothing, mut summary) =
            (Self::empty(), Summary { chains: heads.chains().len() as u64, ..Summary::default() });
        let mut state = StateUpdate::new(&nothing, &mut summary, true);
        for head in heads.chains() {
            let Some(at) = head.position_and_hash() else { continue };
            match head.id.kind {
                ChainKind::Caller => {
                    state.write_caller(&head.id.name, &[saved_head(at, ())], ReadPages::default(), true)?
                }
                ChainKind::Authorization => {
                    let event = ExecutionEvent {
                        authorization: PackedId::new(&head.id.name),
                        transaction: None,
                        session: SessionId::default(),
                        stage: Stage::Other,
                        time: None,
                        action: MemberHash::UNKNOWN,
                    };
                    state.write_group(&Group { events: vec![saved_head(at, event)], ..Group::default() }, true)?;
                }
                ChainKind::Policy => {
                    summary.approvals.by_policy.entry(head.id.clone()).or_default().saved_head = Some(at)
                }
                ChainKind::ApprovalLog => summary.approvals.log.push(saved_head(at, ShortDigest::default())),
            }
        }
        let state = state.finish_as(0, summary, &[])?.ok_or_else(malformed)?;
        Ok(Self { digest: Digest::of(heads.to_json()), ..state })
    }
}

fn saved_head<T>((position, hash): (u64, Digest), facts: T) -> ChainEntry<T> {
    ChainEntry {
        predecessor: Predecessor::InSavedHead,
        ..ChainEntry::new(position, hash, None, Presence::earlier(None), facts)
    }
}

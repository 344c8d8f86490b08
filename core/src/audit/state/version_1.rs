//! Opens `counterfoil-state/1`: its name on a line, the lengths of three sections, the sections, and their SHA-256.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;

use crate::audit::coverage::Span;
use crate::audit::fault::FaultId;
use crate::audit::presence::{Period, Presence};
use crate::audit::state::caller_pages::{ReadPages, StoredRun, restore_runs};
use crate::audit::state::entries::{StoredEntry, StoredPeriods, restore_all};
use crate::audit::state::faults::{StoredFault, restore_faults};
use crate::audit::state::groups::{StoredEvents, StoredGroup};
use crate::audit::state::manifest::check_whole;
use crate::audit::state::policies::StoredPolicies;
use crate::audit::state::segments::State;
use crate::audit::state::summary::Summary;
use crate::audit::state::update::StateUpdate;
use crate::audit::state::values::{decode, malformed, unusable};
use crate::audit::transactions::group::JoinKey;
use crate::audit::transactions::pending::Wait;
use crate::crypto::digest::{Digest, ShortDigest};
use crate::error::Error;
use crate::kinds::facts::policy_used;
use crate::kinds::packed_id::PackedId;

pub(super) const FORMAT: &str = "counterfoil-state/1\n";
const HEADER_BYTES: usize = FORMAT.len() + 3 * 8;

#[derive(Deserialize)]
struct FirstSection {
    _previous: Option<Digest>,
    periods: u32,
    /// By the name of each trail.
    spans: Vec<(String, Option<Span>)>,
    waits: BTreeMap<PackedId, Wait>,
    starts_were_accepted: bool,
    lowest_signed_caller_row: Option<u64>,
    policies: StoredPolicies,
    unchained: Vec<StoredEntry<()>>,
    person_approvals: BTreeSet<ShortDigest>,
    faults: Vec<StoredFault>,
    warnings: Vec<FaultId>,
}

/// It does not say which period first saw an item, so every item gets the last. Nor does it have the audited spans.
pub(super) fn convert(file: &[u8]) -> Result<State, Error> {
    let [first, callers, groups] = sections(file)?;
    let first: FirstSection = decode(first)?;
    let (approvals, anchors) = first.policies.restore()?;
    let mut summary = Summary {
        waits: first.waits,
        lowest_signed_caller_row: first.lowest_signed_caller_row,
        policies_used: anchors
            .in_order()
            .iter()
            .map(|anchor| policy_used(&anchor.policy_name, &anchor.policy_version))
            .collect(),
        chains: (approvals.by_policy.len() + usize::from(!approvals.log.is_empty())) as u64,
        approvals,
        anchors,
        faults: restore_faults(first.faults)?,
        ..Summary::default()
    };
    summary.approvals.starts_were_accepted = first.starts_were_accepted;
    for (trail, span) in first.spans {
        summary.spans.0.insert(trail.parse().map_err(|_| malformed())?, span);
    }

    let nothing = State::empty();
    let mut state = StateUpdate::new(&nothing, &mut summary, true);
    state.period = Period::new(first.periods).unwrap_or(Period::MIN);
    // What no earlier period has seen is written as this one's.
    let make_new = |presence: &mut Presence| presence.first_seen_in = None;
    summary
        .approvals
        .by_policy
        .values_mut()
        .flat_map(|policy| &mut policy.approvals)
        .for_each(|it| make_new(&mut it.presence));
    state.add_person_approvals(&first.person_approvals)?;
    let mut unchained = restore_all(&first.unchained)?;
    unchained.iter_mut().for_each(|event| make_new(&mut event.presence));
    state.write_unchained(&unchained)?;

    for stored in values_in::<(String, Vec<StoredRun>)>(callers) {
        let (caller, runs) = stored?;
        let mut entries = restore_runs(&runs)?;
        entries.iter_mut().for_each(|entry| make_new(&mut entry.presence));
        state.write_caller(&caller, &entries, ReadPages::default(), false)?;
        summary.chains += 1;
    }
    for stored in values_in::<(Vec<JoinKey>, bool, u32, &[u8])>(groups) {
        let (keys, is_settled, chains, contents) = stored?;
        let (epoch, items, events) = decode(contents)?;
        let stored =
            StoredGroup { keys, epoch, items, events: StoredEvents::Any(events), first_seen: StoredPeriods::default() };
        let (_, mut group) = stored.restore()?;
        group.presences_mut().for_each(make_new);
        state.write_group(&group, is_settled)?;
        summary.chains += u64::from(chains);
    }
    state.finish_as(first.periods, summary, &first.warnings)?.ok_or_else(malformed)
}

fn sections(file: &[u8]) -> Result<[&[u8]; 3], Error> {
    let (lengths, _) = file.get(FORMAT.len()..HEADER_BYTES).ok_or_else(|| unusable("it was cut short"))?.as_chunks();
    let [first, second, third] =
        [0, 1, 2].map(|index| usize::try_from(u64::from_le_bytes(lengths[index])).unwrap_or(usize::MAX));
    check_whole(file, [first, second, third].into_iter().fold(HEADER_BYTES, usize::saturating_add))
        .map_err(|cause| unusable(&cause))?;
    let (first, rest) = file[HEADER_BYTES..].split_at(first);
    let (second, rest) = rest.split_at(second);
    Ok([first, second, &rest[..third]])
}

fn values_in<'a, T: Deserialize<'a>>(mut section: &'a [u8]) -> impl Iterator<Item = Result<T, Error>> {
    std::iter::from_fn(move || {
        let bytes = Some(std::mem::take(&mut section)).filter(|bytes| !bytes.is_empty())?;
        let Ok((value, rest)) = postcard::take_from_bytes(bytes) else { return Some(Err(malformed())) };
        section = rest;
        Some(Ok(value))
    })
}

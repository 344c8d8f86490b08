//! Faults, as a state keeps them. Names are kept as text, since their enums grow.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::audit::fault::FaultId;
use crate::audit::found_fault::{About, CarriedFault, Claim, Clearing};
use crate::audit::heads::ChainId;
use crate::audit::state::values::malformed;
use crate::error::Error;
use crate::finding::Finding;
use crate::kinds::packed_id::PackedId;
use crate::report::Source;
use crate::time::Millis;

#[derive(Serialize, Deserialize)]
pub(super) struct StoredFault {
    id: FaultId,
    code: String,
    severity: String,
    message: String,
    transaction: Option<PackedId>,
    chain: Option<StoredChainId>,
    time: Option<Millis>,
    clearing: Clearing,
    is_pending: bool,
    was_made_error: bool,
    claim: Option<StoredClaim>,
    /// The file, line and index of each.
    sources: Vec<(String, u64, Option<u64>)>,
}

#[derive(Serialize, Deserialize)]
enum StoredClaim {
    Position(StoredChainId, u64),
    Record(PackedId),
    Intent(PackedId),
    Refusal(PackedId),
    Approval(String),
    Unchained(Millis),
}

#[derive(Serialize, Deserialize)]
struct StoredChainId {
    kind: String,
    name: String,
    version: Option<String>,
}

pub(super) fn store_faults(faults: BTreeMap<FaultId, CarriedFault>) -> Vec<StoredFault> {
    faults.into_iter().map(|(id, fault)| StoredFault::of(id, fault)).collect()
}

pub(super) fn restore_faults(stored: Vec<StoredFault>) -> Result<BTreeMap<FaultId, CarriedFault>, Error> {
    stored.into_iter().map(StoredFault::restore).collect::<Result<_, _>>().map_err(|_| malformed())
}

impl StoredFault {
    fn of(id: FaultId, fault: CarriedFault) -> Self {
        Self {
            id,
            code: fault.finding.code.to_string(),
            severity: fault.finding.severity.to_string(),
            message: fault.finding.message,
            transaction: fault.about.transaction,
            chain: fault.about.chain.map(StoredChainId::of),
            time: fault.about.time,
            clearing: fault.clearing,
            is_pending: fault.is_pending,
            was_made_error: fault.was_made_error,
            claim: fault.claim.map(|claim| match claim {
                Claim::Position(chain, position) => StoredClaim::Position(StoredChainId::of(chain), position),
                Claim::Record(id) => StoredClaim::Record(id),
                Claim::Intent(id) => StoredClaim::Intent(id),
                Claim::Refusal(id) => StoredClaim::Refusal(id),
                Claim::Approval(id) => StoredClaim::Approval(id),
                Claim::Unchained(time) => StoredClaim::Unchained(time),
            }),
            sources: fault.sources.into_iter().map(|source| (source.file, source.line, source.index)).collect(),
        }
    }

    fn restore(self) -> Result<(FaultId, CarriedFault), Error> {
        let claim = match self.claim {
            None => None,
            Some(StoredClaim::Position(chain, position)) => Some(Claim::Position(chain.restore()?, position)),
            Some(StoredClaim::Record(id)) => Some(Claim::Record(id)),
            Some(StoredClaim::Intent(id)) => Some(Claim::Intent(id)),
            Some(StoredClaim::Refusal(id)) => Some(Claim::Refusal(id)),
            Some(StoredClaim::Approval(id)) => Some(Claim::Approval(id)),
            Some(StoredClaim::Unchained(time)) => Some(Claim::Unchained(time)),
        };
        let chain = self.chain.map(StoredChainId::restore).transpose()?;
        let fault = CarriedFault {
            about: About { transaction: self.transaction, chain, time: self.time },
            clearing: self.clearing,
            is_pending: self.is_pending,
            claim,
            finding: Finding::new(self.severity.parse()?, self.code.parse()?, "", self.message),
            was_made_error: self.was_made_error,
            sources: self.sources.into_iter().map(|(file, line, index)| Source { file, line, index }).collect(),
        };
        Ok((self.id, fault))
    }
}

impl StoredChainId {
    fn of(ChainId { kind, name, version }: ChainId) -> Self {
        Self { kind: kind.to_string(), name, version }
    }

    fn restore(self) -> Result<ChainId, Error> {
        Ok(ChainId { kind: self.kind.parse()?, name: self.name, version: self.version })
    }
}

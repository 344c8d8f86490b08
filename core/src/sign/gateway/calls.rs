//! What the gateway can be asked for.

use std::collections::HashMap;

use jiff::SignedDuration;
use serde_json::json;

use crate::crypto::digest::Digest;
use crate::error::Error;
use crate::sign::gateway::ids::Ids;
use crate::sign::gateway::keyring::Keyring;
use crate::sign::gateway::policy;
use crate::sign::gateway::request::{Request, refuse_inapplicable};
use crate::sign::gateway::transaction::Transaction;
use crate::sign::trails::{link_audit_event, seal_approval};

/// An item, and the trail that it belongs to, such as `intents`.
pub type TrailItem = (&'static str, String);

/// Signs fixtures for tests. The same seed, calls and requests give the same bytes.
///
/// ```
/// use counterfoil::sign::{Gateway, Request};
/// use counterfoil::{Keys, Options, Verifier};
///
/// let mut gateway = Gateway::new("any seed");
/// let verifier = Verifier::new(Keys::parse(gateway.public_keys())?, Options::default())?;
/// let mut request = Request::at("2026-10-05T09:00:00Z");
/// assert!(verifier.verify(gateway.record(&request)?).valid);
/// request.tampered = true;
/// assert!(!verifier.verify(gateway.record(&request)?).valid);
/// # Ok::<(), counterfoil::Error>(())
/// ```
#[derive(Debug)]
pub struct Gateway {
    keyring: Keyring,
    ids: Ids,
    /// The newest event of each caller.
    caller_chains: HashMap<String, String>,
}

impl Gateway {
    /// The most transactions that [`Gateway::history`] gives.
    pub const MAX_HISTORY: usize = 10_000;

    /// Whoever knows the seed can sign as this gateway, so trust its keys only in tests.
    pub fn new(seed: impl AsRef<[u8]>) -> Self {
        Self::for_call(seed.as_ref(), 0)
    }

    /// Calls with different numbers share no id, so a binding need keep only the seed and a count.
    pub(crate) fn for_call(seed: &[u8], call: u64) -> Self {
        let seed = Digest::of(seed).to_string();
        Self { keyring: Keyring::new(&seed), ids: Ids::new(&format!("{seed} {call}")), caller_chains: HashMap::new() }
    }

    /// A file of keys: `default`, and `default-secondary` for hybrid records.
    pub fn public_keys(&self) -> String {
        self.keyring.public_keys().to_string()
    }

    /// The same ids, each with its first key and the one that signs what is [`Request::rotated`].
    pub fn public_keys_after_rotation(&self) -> String {
        self.keyring.public_keys_after_rotation().to_string()
    }

    /// A file of approvers' keys, for what is [`Request::approved`].
    pub fn approver_keys(&self) -> String {
        self.keyring.approver_keys().to_string()
    }

    /// The policy that makes every decision.
    pub fn policy(&self) -> String {
        policy::content().to_string()
    }

    /// The Trust Record of a request that was allowed and carried out.
    pub fn record(&mut self, request: &Request) -> Result<String, Error> {
        refuse_inapplicable("a Trust Record", &[("expired", request.expired)])?;
        Ok(self.begin(request)?.carry_out()?.record)
    }

    /// The Refusal Record of a request that the policy rejected.
    pub fn refusal(&mut self, request: &Request) -> Result<String, Error> {
        let flags = [("hybrid", request.hybrid), ("approved", request.approved), ("expired", request.expired)];
        refuse_inapplicable("a refusal", &flags)?;
        self.begin(request)?.refuse()
    }

    /// What the gateway posts to the endpoint at `audience`. It expires a minute after the request's time.
    pub fn release(&mut self, audience: &str, request: &Request) -> Result<String, Error> {
        refuse_inapplicable("a release", &[("hybrid", request.hybrid)])?;
        let issued = request.later_by(SignedDuration::from_hours(if request.expired { -1 } else { 0 }))?;
        self.begin(&issued)?.release(audience)
    }

    /// Every item of `count` allowed transactions, a millisecond apart. Only the last Trust Record is `tampered`.
    ///
    /// The caller's chain starts afresh, so that each history passes an audit by itself.
    pub fn history(&mut self, count: usize, request: &Request) -> Result<Vec<String>, Error> {
        refuse_inapplicable("a history", &[("expired", request.expired)])?;
        if !(1..=Self::MAX_HISTORY).contains(&count) {
            return Err(Error::InvalidOption(format!("a history has from 1 to {} transactions", Self::MAX_HISTORY)));
        }
        self.caller_chains.remove(&request.caller);
        let mut items = vec![self.policy_approval()?];
        for (done, millis) in (1..=count).zip(0..) {
            let mut next = request.later_by(SignedDuration::from_millis(millis))?;
            next.tampered &= done == count;
            items.extend(self.serve(&next)?);
        }
        Ok(items.into_iter().map(|(_, item)| item).collect())
    }

    /// The approval of [`Gateway::policy`], which is always the same, and older than any request.
    pub fn policy_approval(&self) -> Result<TrailItem, Error> {
        let approval = policy::approval()?.to_string();
        Ok(("approvals", seal_approval(approval, None, &self.keyring.signers(false, false).primary)?))
    }

    /// The seven items of one allowed request. They continue its caller's chain.
    pub fn serve(&mut self, request: &Request) -> Result<Vec<TrailItem>, Error> {
        let mut items = vec![self.sign_in(request)?, self.caller_event("caller.capability_granted", request)?];
        let done = self.begin(request)?.carry_out()?;
        items.extend(done.events.into_iter().map(|event| ("execution-events", event)));
        items.extend([("trust-records", done.record), ("intents", done.intent)]);
        Ok(items)
    }

    /// The next event of the caller's chain, which says only that it was authenticated.
    pub fn sign_in(&mut self, request: &Request) -> Result<TrailItem, Error> {
        self.caller_event("caller.authenticated", request)
    }

    fn caller_event(&mut self, kind: &str, request: &Request) -> Result<TrailItem, Error> {
        let time = request.spelled_time()?;
        let event = json!({"type": kind, "occurredAt": time, "route": "/execute", "callerId": request.caller});
        let previous = self.caller_chains.get(&request.caller).map(String::as_str);
        let key = self.keyring.signers(request.rotated, false).primary;
        let link = link_audit_event(event.to_string(), previous, &key)?;
        self.caller_chains.insert(request.caller.clone(), link.clone());
        Ok(("caller-events", link))
    }

    fn begin<'a>(&'a mut self, request: &'a Request) -> Result<Transaction<'a>, Error> {
        Transaction::begin(request, &self.keyring, &self.ids.draw())
    }
}

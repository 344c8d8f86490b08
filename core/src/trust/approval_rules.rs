//! Which people's approvals each supplied policy reads.

use std::collections::HashMap;

use crate::crypto::digest::Digest;
use crate::error::Error;
use crate::finding::Finding;
use crate::json::string::quoted;
use crate::json::text::decode_text;
use crate::json::value::{Document, Name, Value};
use crate::limits::Limits;
use crate::policy::Policy;

/// The signal that holds an approval, unless a policy names another.
pub(crate) const USUAL_ARTIFACT: &str = "approvalArtifact";

/// One member of a policy's `approvalSignals`.
#[derive(Debug, Clone)]
pub(crate) struct ApprovalRule {
    /// The signal that is `true` when a request relies on the approval.
    pub(crate) signal: String,
    /// The signal that then holds the approval.
    pub(crate) artifact: String,
    /// Where the request's intent has what is approved: `target`, or such as `parameters.orderId`.
    pub(crate) resource_path: String,
    /// Where it has the number that the approval limits, if it limits one.
    pub(crate) value_path: Option<String>,
}

/// The rules of each policy, by the hash of its content. An older policy has no `approvalSignals`.
#[derive(Debug, Clone, Default)]
pub(crate) struct ApprovalRules(HashMap<Digest, Option<Vec<ApprovalRule>>>);

impl ApprovalRules {
    pub(crate) fn read(policies: &[Policy], limits: &Limits) -> Result<Self, Error> {
        let mut rules = Self::default();
        for policy in policies {
            rules.add(policy, limits).map_err(|fault| {
                let (name, version) = (quoted(&policy.name), quoted(&policy.version));
                Error::InvalidOption(format!("the policy {name} version {version} cannot be read: {}", fault.message))
            })?;
        }
        Ok(rules)
    }

    pub(crate) fn add(&mut self, policy: &Policy, limits: &Limits) -> Result<(), Finding> {
        let text = decode_text(&policy.json, limits.max_record_bytes)?;
        let document = Document::parse_rounding(&text, limits.max_depth)?;
        let declared = document.root().present("approvalSignals");
        let rules = declared.map(|signals| signals.members().map(|(signal, rule)| read_rule(signal, rule)).collect());
        self.0.insert(document.root().hash(), rules);
        Ok(())
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// `None` if no supplied policy has this hash.
    pub(crate) fn of(&self, content_hash: Digest) -> Option<Option<&[ApprovalRule]>> {
        self.0.get(&content_hash).map(Option::as_deref)
    }
}

fn read_rule(signal: Name<'_>, declaration: Value<'_>) -> ApprovalRule {
    ApprovalRule {
        signal: signal.text().into_owned(),
        artifact: declaration.string_at("/artifact").unwrap_or_else(|| USUAL_ARTIFACT.to_owned()),
        resource_path: declaration.string_at("/resourceId").unwrap_or_default(),
        value_path: declaration.string_at("/value"),
    }
}

//! The supplied policies, each read once: which people's approvals it reads, and how it decides.

use std::collections::HashMap;
use std::sync::Arc;

use crate::crypto::digest::Digest;
use crate::decision::budget::CannotTell;
use crate::decision::rulebook::Rulebook;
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
#[derive(Debug)]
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

#[derive(Debug)]
pub(crate) struct SuppliedPolicy {
    /// An older policy has no `approvalSignals`.
    pub(crate) approval_rules: Option<Vec<ApprovalRule>>,
    pub(crate) rulebook: Result<Rulebook, CannotTell>,
}

/// By the hash of their content, since one name and version may have had several.
#[derive(Debug, Clone, Default)]
pub(crate) struct SuppliedPolicies(HashMap<Digest, Arc<SuppliedPolicy>>);

impl SuppliedPolicies {
    pub(crate) fn add_all(&mut self, policies: &[Policy], limits: &Limits) -> Result<(), Error> {
        policies.iter().try_for_each(|policy| {
            self.add(policy, limits).map_err(|fault| {
                let (name, version) = (quoted(&policy.name), quoted(&policy.version));
                Error::InvalidOption(format!("the policy {name} version {version} cannot be read: {}", fault.message))
            })
        })
    }

    pub(crate) fn add(&mut self, policy: &Policy, limits: &Limits) -> Result<(), Finding> {
        let text = decode_text(&policy.json, limits.max_record_bytes)?;
        let document = Document::parse_rounding(&text, limits.max_depth)?;
        let content = document.root();
        let approval_rules = content.present("approvalSignals").map(|it| it.members().map(read_rule).collect());
        self.0.insert(content.hash(), Arc::new(SuppliedPolicy { approval_rules, rulebook: Rulebook::read(content) }));
        Ok(())
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn with_hash(&self, content_hash: Digest) -> Option<&SuppliedPolicy> {
        self.0.get(&content_hash).map(Arc::as_ref)
    }
}

fn read_rule((signal, declaration): (Name<'_>, Value<'_>)) -> ApprovalRule {
    ApprovalRule {
        signal: signal.text().into_owned(),
        artifact: declaration.string_at("/artifact").unwrap_or_else(|| USUAL_ARTIFACT.to_owned()),
        resource_path: declaration.string_at("/resourceId").unwrap_or_default(),
        value_path: declaration.string_at("/value"),
    }
}

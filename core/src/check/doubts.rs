//! Inner signatures that fail under a key without an id. It may be the wrong key, or the signature may be false.

use std::collections::BTreeSet;

use crate::code::Code;
use crate::finding::{Finding, Severity};

#[derive(Default)]
pub(super) struct InnerSignatures {
    pub(super) verified_key_ids: BTreeSet<String>,
    pub(super) doubts: Vec<Doubt>,
}

pub(super) struct Doubt {
    pub(super) key_id: String,
    /// The position of its warning among the findings.
    pub(super) finding: usize,
    pub(super) message_if_false: String,
}

impl InnerSignatures {
    /// A doubted signature is false if another of its key id verifies, or if no inner signature does. The record's own
    /// key id plays no part, because nobody signs it.
    pub(super) fn settle(self, findings: &mut [Finding]) {
        for Doubt { key_id, finding, message_if_false } in self.doubts {
            if self.verified_key_ids.is_empty() || self.verified_key_ids.contains(&key_id) {
                let warning = &mut findings[finding];
                (warning.severity, warning.code, warning.message) =
                    (Severity::Error, Code::SignatureInvalid, message_if_false);
            }
        }
    }
}

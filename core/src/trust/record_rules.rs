//! The rules of trust files that concern Trust Records.

use jiff::Timestamp;

/// What trust files demand of Trust Records. The default demands nothing.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct RecordRules {
    pub(crate) from_trust_file: bool,
    pub(crate) hybrid_required_from: Option<Timestamp>,
    /// A file lacks `allowLegacyV2`.
    pub(crate) refuses_before_version_3: bool,
    /// A file has neither `allowLegacyOnly` nor a cutover.
    pub(crate) refuses_single_signature: bool,
}

impl RecordRules {
    pub(super) fn tighten(&mut self, other: Self) {
        self.from_trust_file |= other.from_trust_file;
        self.hybrid_required_from = self.hybrid_required_from.into_iter().chain(other.hybrid_required_from).min();
        self.refuses_before_version_3 |= other.refuses_before_version_3;
        self.refuses_single_signature |= other.refuses_single_signature;
    }
}

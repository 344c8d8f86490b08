//! Policy approvals: their chains, the governance anchors that name them, and the policies that they approve.

pub(super) mod anchors;
pub(super) mod by_policy;
pub(super) mod chain;
pub(super) mod log;
pub(super) mod policies;

//! What every check of one audit works with.

use std::collections::HashSet;

use crate::audit::heads::Head;
use crate::audit::options::AuditOptions;
use crate::audit::presence::{Period, Presence};
use crate::audit::register::Register;
use crate::audit::report::ChainShape;
use crate::crypto::digest::ShortDigest;

pub(crate) struct Checks<'a> {
    pub(crate) options: &'a AuditOptions,
    pub(crate) period: Period,
    /// The signed content of the items that the input has, and whose signatures do not hold.
    pub(crate) failing: HashSet<ShortDigest>,
    pub(crate) register: Register<'a>,
    /// Valid items that an earlier period had.
    pub(crate) seen_before: u64,
    /// The chains of which the input has an entry.
    pub(crate) chains_checked: u64,
    /// Those of them that no earlier period had.
    pub(crate) new_chains: u64,
    pub(crate) heads: Vec<Head>,
    pub(crate) shapes: Vec<ChainShape>,
}

impl<'a> Checks<'a> {
    pub(crate) fn new(
        options: &'a AuditOptions,
        period: Period,
        failing: HashSet<ShortDigest>,
        register: Register<'a>,
    ) -> Self {
        let (heads, shapes) = Default::default();
        Self { options, period, failing, register, seen_before: 0, chains_checked: 0, new_chains: 0, heads, shapes }
    }

    /// Notes that this period's input should have an item. One that it has, and that fails, was not removed.
    pub(crate) fn expect(&self, content: ShortDigest, presence: &mut Presence) {
        if !presence.is_supplied() && !self.failing.contains(&content) {
            presence.removed_in.get_or_insert(self.period);
        }
    }

    /// Runs a check, and says whether it found nothing that the next period must look at again.
    pub(crate) fn settles(&mut self, check: impl FnOnce(&mut Self)) -> bool {
        let unsettled_before = self.register.unsettled;
        check(self);
        self.register.unsettled == unsettled_before
    }
}

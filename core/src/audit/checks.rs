//! What every check of one audit works with.

use crate::audit::heads::Head;
use crate::audit::options::AuditOptions;
use crate::audit::presence::Period;
use crate::audit::register::Register;
use crate::audit::report::ChainShape;

pub(crate) struct Checks<'a> {
    pub(crate) options: &'a AuditOptions,
    pub(crate) period: Period,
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
    pub(crate) fn new(options: &'a AuditOptions, period: Period, register: Register<'a>) -> Self {
        let (heads, shapes) = Default::default();
        Self { options, period, register, seen_before: 0, chains_checked: 0, new_chains: 0, heads, shapes }
    }

    /// Runs a check, and says whether it found nothing that the next period must look at again.
    pub(crate) fn settles(&mut self, check: impl FnOnce(&mut Self)) -> bool {
        let unsettled_before = self.register.unsettled;
        check(self);
        self.register.unsettled == unsettled_before
    }
}

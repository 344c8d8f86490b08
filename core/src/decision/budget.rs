//! The bound on the work of one decision. Callers choose the signals, and a pattern may be slow on any text.

/// Some tens of milliseconds. A real decision takes under a thousand.
const STEPS: usize = 2_000_000;

/// Why there is no telling what a policy gives, as the end of a sentence.
pub(crate) type CannotTell = &'static str;

pub(super) struct Budget(usize);

impl Budget {
    pub(super) fn new() -> Self {
        Self(STEPS)
    }

    pub(super) fn spend(&mut self, steps: usize) -> Result<(), CannotTell> {
        self.0 = self.0.checked_sub(steps).ok_or("running the policy on these signals takes too much work")?;
        Ok(())
    }
}

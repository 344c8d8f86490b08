//! The last step of many Ed25519 checks, put off so that they share one field inversion.
//!
//! Work goes on as if each signature had verified. Its result counts only if they all then do. Otherwise it is thrown
//! away, and the work is done again with nothing put off. So every verdict is the one that a check by itself gives.

use std::cell::{Cell, RefCell};
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use curve25519_dalek::EdwardsPoint;

/// Sharing among more saves little, and this bounds the work that forged signatures can cause.
const MAX_POSTPONED: usize = 64;
/// After work had to be done twice, this many batches put nothing off. So bad evidence costs at most 1/17 more.
const BATCHES_AFTER_FAILURE: u32 = 16;

/// Recomputed points, each of which must have the encoding that its signature states.
#[derive(Default)]
pub(crate) struct Postponed {
    points: RefCell<Vec<EdwardsPoint>>,
    stated: RefCell<Vec<[u8; 32]>>,
    has_failed: Cell<bool>,
}

impl Postponed {
    /// Gives whether to go on as if this signature had verified.
    #[cfg_attr(not(any(test, feature = "comb")), expect(dead_code))]
    pub(super) fn add(&self, point: EdwardsPoint, stated: [u8; 32]) -> bool {
        self.points.borrow_mut().push(point);
        self.stated.borrow_mut().push(stated);
        if self.points.borrow().len() == MAX_POSTPONED {
            self.settle();
        }
        !self.has_failed.get()
    }

    fn settle(&self) {
        let (mut points, mut stated) = (self.points.borrow_mut(), self.stated.borrow_mut());
        if points.is_empty() {
            return;
        }
        let encodings = EdwardsPoint::compress_batch_alloc(&points);
        if !encodings.iter().map(|encoding| encoding.as_bytes()).eq(stated.iter()) {
            self.has_failed.set(true);
        }
        points.clear();
        stated.clear();
    }
}

/// Runs the batches of one call, on any threads.
#[derive(Default)]
pub(crate) struct Postponer {
    plain_batches_due: AtomicU32,
}

impl Postponer {
    /// `work` may run twice, so it must have no effect but its result.
    pub(crate) fn run<R>(&self, work: impl Fn(Option<&Postponed>) -> R) -> R {
        let is_paused = self.plain_batches_due.fetch_update(Relaxed, Relaxed, |due| due.checked_sub(1)).is_ok();
        if !is_paused {
            let postponed = Postponed::default();
            let result = work(Some(&postponed));
            postponed.settle();
            if !postponed.has_failed.get() {
                return result;
            }
            self.plain_batches_due.store(BATCHES_AFTER_FAILURE, Relaxed);
        }
        work(None)
    }
}

#[cfg(test)]
mod tests {
    use curve25519_dalek::Scalar;

    use super::*;

    /// Whether the result came from the run that put checks off.
    fn was_postponed(postponer: &Postponer, count: u64, wrong: Option<u64>) -> bool {
        postponer.run(|postponed| {
            let Some(postponed) = postponed else { return false };
            for index in 0..count {
                let point = EdwardsPoint::mul_base(&Scalar::from(index + 1));
                postponed.add(point, if wrong == Some(index) { -point } else { point }.compress().0);
            }
            true
        })
    }

    #[test]
    fn one_wrong_point_anywhere_discards_the_result() {
        for count in [0, 1, 63, 64, 65, 130] {
            assert!(was_postponed(&Postponer::default(), count, None));
            for wrong in [0, 62, 63, 64, 129].into_iter().filter(|&wrong| wrong < count) {
                assert!(!was_postponed(&Postponer::default(), count, Some(wrong)), "{wrong} of {count}");
            }
        }
    }

    #[test]
    fn a_failure_pauses_postponing_for_a_while() {
        let postponer = Postponer::default();
        assert!(!was_postponed(&postponer, 1, Some(0)));
        assert!((0..BATCHES_AFTER_FAILURE).all(|_| !was_postponed(&postponer, 1, None)));
        assert!(was_postponed(&postponer, 1, None));
    }
}

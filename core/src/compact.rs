//! Sorting and collecting in little machine code, for the sake of the library that phones ship.
//!
//! Each call of a standard sort compiles to about 5 KB of its own, and so does each `collect` into a B-tree, which
//! sorts. These share one sort. Where a sort is a measurable part of the time, the standard one is better.

use std::cmp::Ordering;

/// Stable sorts.
pub(crate) trait CompactSort<T> {
    fn compact_sort_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    fn compact_sort_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.compact_sort_by(|one, other| key(one).cmp(&key(other)));
    }

    fn compact_sort(&mut self)
    where
        T: Ord,
    {
        self.compact_sort_by(T::cmp);
    }
}

impl<T> CompactSort<T> for [T] {
    fn compact_sort_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        let mut sources = sorted_indices(self.len(), &|one, other| compare(&self[one], &self[other]));
        // Each cycle of the permutation is followed once. A place that is done becomes its own source.
        for start in 0..sources.len() {
            let mut place = start;
            loop {
                let source = std::mem::replace(&mut sources[place], place);
                if source == start {
                    break;
                }
                self.swap(place, source);
                place = source;
            }
        }
    }
}

/// For each place, the index of the item that belongs there. Empty if the items are in order already.
#[inline(never)]
fn sorted_indices(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    if (1..count).all(|index| compare(index - 1, index).is_le()) {
        return Vec::new();
    }
    let mut indices = Vec::from_iter(0..count);
    indices.sort_by(|&one, &other| compare(one, other));
    indices
}

/// What `collect` gives, by inserting the items one at a time.
pub(crate) fn insert_all<T, C: Default + Extend<T>>(items: impl IntoIterator<Item = T>) -> C {
    let mut collection = C::default();
    collection.extend(items);
    collection
}

#[cfg(test)]
mod tests {
    use super::CompactSort;

    #[test]
    fn it_agrees_with_the_standard_stable_sort() {
        let mut random = fastrand::Rng::with_seed(1);
        for count in (0..2000).map(|round| round % 70) {
            let mut ours: Vec<(u8, usize)> = (0..count).map(|index| (random.u8(..12), index)).collect();
            let mut standard = ours.clone();
            ours.compact_sort_by_key(|&(key, _)| key);
            standard.sort_by_key(|&(key, _)| key);
            assert_eq!(ours, standard);
        }
    }
}

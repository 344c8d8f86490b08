//! Ed25519 for a much-used key: tables of multiples replace every doubling.
//!
//! It checks the same equation as `verify_strict`, `[s]B - [k]A = R`, on public data and with `curve25519-dalek`'s
//! safe API alone. The tests below hold it to the same verdicts.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicUsize};

use curve25519_dalek::constants::{ED25519_BASEPOINT_POINT, EIGHT_TORSION};
use curve25519_dalek::traits::Identity;
use curve25519_dalek::{EdwardsPoint, Scalar};
use ed25519_dalek::{Signature, VerifyingKey};
use sha2::{Digest, Sha512};

use crate::crypto::postponed::Postponed;

/// The bits of a scalar that one addition covers. Wider tables lose to cache misses most of what they save.
const WINDOW_BITS: usize = 10;
const ROW_LENGTH: usize = 1 << (WINDOW_BITS - 1);
/// A reduced scalar has 253 bits, and one more takes the last carry.
const ROWS: usize = 254_usize.div_ceil(WINDOW_BITS);
/// A table takes 2 MiB. Past this many, further keys use the plain path.
const MAX_TABLES: usize = 16;
/// About the number of verifications that a table takes to pay for itself.
const USES_BEFORE_TABLE: u32 = 192;
static LIVE_TABLES: AtomicUsize = AtomicUsize::new(0);
static BASE: OnceLock<Table> = OnceLock::new();

/// Row `i` holds `j * 2^(i * WINDOW_BITS) * P` for `j` from 1 to `ROW_LENGTH`.
struct Table(Vec<EdwardsPoint>);

/// An entry of a table, to be added or subtracted.
struct Term<'a> {
    /// `None` for a digit of zero.
    point: Option<&'a EdwardsPoint>,
    is_negative: bool,
}

impl Table {
    fn new(mut point: EdwardsPoint) -> Self {
        let mut multiples = Vec::with_capacity(ROWS * ROW_LENGTH);
        for _ in 0..ROWS {
            let mut multiple = EdwardsPoint::identity();
            for _ in 0..ROW_LENGTH {
                multiple += point;
                multiples.push(multiple);
            }
            point = multiple + multiple;
        }
        Self(multiples)
    }

    /// The entries that make up `scalar * P`.
    fn look_up(&self, scalar: &Scalar) -> [Term<'_>; ROWS] {
        let mut carry = 0;
        std::array::from_fn(|row| {
            // A digit in the upper half counts down from the next row's unit.
            let digit = window(scalar, row * WINDOW_BITS) + carry;
            let is_negative = digit >= ROW_LENGTH;
            carry = usize::from(is_negative);
            let index = digit.min(2 * ROW_LENGTH - digit).checked_sub(1);
            Term { point: index.map(|index| &self.0[row * ROW_LENGTH + index]), is_negative }
        })
    }
}

/// The `WINDOW_BITS` bits of a scalar from `first_bit` up.
fn window(scalar: &Scalar, first_bit: usize) -> usize {
    let byte = |offset: usize| scalar.as_bytes().get(first_bit / 8 + offset).copied().unwrap_or_default();
    let bits = u32::from_le_bytes([byte(0), byte(1), byte(2), 0]) as usize;
    (bits >> (first_bit % 8)) & (2 * ROW_LENGTH - 1)
}

fn sum_of(terms: &[Term<'_>]) -> EdwardsPoint {
    // Reading every entry before adding any lets their cache misses overlap.
    for point in terms.iter().filter_map(|term| term.point) {
        std::hint::black_box(*point);
    }
    let mut sum = EdwardsPoint::identity();
    for term in terms {
        match term.point {
            Some(point) if term.is_negative => sum -= point,
            Some(point) => sum += point,
            None => {}
        }
    }
    sum
}

/// A key's table, which is built once the key has been used enough.
#[derive(Default)]
pub(super) struct LazyComb {
    uses: AtomicU32,
    comb: OnceLock<Comb>,
}

impl LazyComb {
    pub(super) fn for_next_use(&self, key: &VerifyingKey) -> Option<&Comb> {
        // One thread builds the table and none waits for it, so a fork cannot leave a child waiting for ever.
        if self.comb.get().is_none()
            && self.uses.fetch_add(1, Relaxed) % USES_BEFORE_TABLE == USES_BEFORE_TABLE - 1
            && let Some(comb) = Comb::new(key)
        {
            let _ = self.comb.set(comb);
        }
        self.comb.get()
    }
}

pub(super) struct Comb {
    key: [u8; 32],
    base: &'static Table,
    minus_key: Table,
    /// The points that `R` may not be. A recomputed `R` is canonical, so their canonical encodings are enough.
    small_order: [[u8; 32]; 8],
}

impl Comb {
    /// `None` for a key that `verify_strict` always refuses, or when too many tables exist.
    fn new(key: &VerifyingKey) -> Option<Self> {
        if key.is_weak() {
            return None;
        }
        if BASE.get().is_none() {
            let _ = BASE.set(Table::new(ED25519_BASEPOINT_POINT));
        }
        let base = BASE.get()?;
        LIVE_TABLES.fetch_update(Relaxed, Relaxed, |live| (live < MAX_TABLES).then_some(live + 1)).ok()?;
        let small_order = EIGHT_TORSION.map(|point| point.compress().0);
        Some(Self { key: key.to_bytes(), base, minus_key: Table::new(-key.to_edwards()), small_order })
    }

    pub(super) fn verifies(&self, message: &[u8], signature: &Signature, postponed: Option<&Postponed>) -> bool {
        if self.small_order.contains(signature.r_bytes()) {
            return false;
        }
        let Some(s) = Scalar::from_canonical_bytes(*signature.s_bytes()).into_option() else { return false };
        let challenge = Sha512::new().chain_update(signature.r_bytes()).chain_update(self.key).chain_update(message);
        let k = Scalar::from_bytes_mod_order_wide(&challenge.finalize().into());
        let r = sum_of([self.base.look_up(&s), self.minus_key.look_up(&k)].as_flattened());
        match postponed {
            Some(postponed) => postponed.add(r, *signature.r_bytes()),
            None => r.compress().as_bytes() == signature.r_bytes(),
        }
    }
}

impl Drop for Comb {
    fn drop(&mut self) {
        LIVE_TABLES.fetch_sub(1, Relaxed);
    }
}

#[cfg(test)]
mod tests;

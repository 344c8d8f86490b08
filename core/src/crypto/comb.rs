//! Ed25519 for a much-used key: tables of multiples replace every doubling.
//!
//! It checks the same equation as `verify_strict`, `[s]B - [k]A = R`, on public data and with `curve25519-dalek`'s
//! safe API alone. The tests below hold it to the same verdicts.

use std::sync::OnceLock;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use curve25519_dalek::constants::{ED25519_BASEPOINT_POINT, EIGHT_TORSION};
use curve25519_dalek::traits::Identity;
use curve25519_dalek::{EdwardsPoint, Scalar};
use ed25519_dalek::{Signature, VerifyingKey};
use sha2::{Digest, Sha512};

/// A table takes 640 KiB. Past this many, further keys use the plain path.
const MAX_TABLES: usize = 32;
static LIVE_TABLES: AtomicUsize = AtomicUsize::new(0);
static BASE: OnceLock<Table> = OnceLock::new();

/// Row `i` holds `j * 256^i * P` for `j` from 1 to 128.
struct Table(Vec<EdwardsPoint>);

impl Table {
    fn new(mut point: EdwardsPoint) -> Self {
        let mut multiples = Vec::with_capacity(32 * 128);
        for _ in 0..32 {
            let mut multiple = EdwardsPoint::identity();
            for _ in 0..128 {
                multiple += point;
                multiples.push(multiple);
            }
            point = multiple + multiple;
        }
        Self(multiples)
    }

    /// Appends the entries that add up to `scalar * P`, each with whether it is subtracted. Digits run from -128 to
    /// 127, and a reduced scalar's top byte leaves no carry.
    fn look_up(&self, scalar: &Scalar, terms: &mut Vec<(EdwardsPoint, bool)>) {
        let mut carry = 0;
        for (row, &byte) in self.0.chunks_exact(128).zip(scalar.as_bytes()) {
            let digit = usize::from(byte) + carry;
            carry = usize::from(digit >= 128);
            if let Some(index) = digit.min(256 - digit).checked_sub(1) {
                terms.push((row[index], digit >= 128));
            }
        }
    }
}

/// Copying all entries out before adding any lets their cache misses overlap.
fn sum_of_multiples(multiples: &[(&Table, &Scalar)]) -> EdwardsPoint {
    let mut terms = Vec::with_capacity(64);
    multiples.iter().for_each(|(table, scalar)| table.look_up(scalar, &mut terms));
    let mut sum = EdwardsPoint::identity();
    for (point, is_negative) in &terms {
        sum = if *is_negative { sum - point } else { sum + point };
    }
    sum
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
    pub(super) fn new(key: &VerifyingKey) -> Option<Self> {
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

    pub(super) fn verifies(&self, message: &[u8], signature: &Signature) -> bool {
        let Some(s) = Scalar::from_canonical_bytes(*signature.s_bytes()).into_option() else { return false };
        let challenge = Sha512::new().chain_update(signature.r_bytes()).chain_update(self.key).chain_update(message);
        let k = Scalar::from_bytes_mod_order_wide(&challenge.finalize().into());
        let r = sum_of_multiples(&[(self.base, &s), (&self.minus_key, &k)]);
        r.compress().as_bytes() == signature.r_bytes() && !self.small_order.contains(signature.r_bytes())
    }
}

impl Drop for Comb {
    fn drop(&mut self) {
        LIVE_TABLES.fetch_sub(1, Relaxed);
    }
}

#[cfg(test)]
mod tests;

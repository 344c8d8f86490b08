use super::*;
use crate::crypto::postponed::Postponer;

/// The group order, little-endian.
const ORDER: [u8; 32] = [
    0xed, 0xd3, 0xf5, 0x5c, 0x1a, 0x63, 0x12, 0x58, 0xd6, 0x9c, 0xf7, 0xa2, 0xde, 0xf9, 0xde, 0x14, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0x10,
];

fn scalar(random: &mut fastrand::Rng) -> Scalar {
    Scalar::from_bytes_mod_order_wide(&std::array::from_fn(|_| random.u8(..)))
}

fn plus_order(bytes: [u8; 32]) -> [u8; 32] {
    let mut carry = 0;
    std::array::from_fn(|index| {
        carry = (carry >> 8) + u16::from(bytes[index]) + u16::from(ORDER[index]);
        carry as u8
    })
}

/// Signs with any spelling of `R`, as only a dishonest signer would.
fn sign(secret: Scalar, key: &VerifyingKey, nonce: Scalar, r: [u8; 32], message: &[u8]) -> Signature {
    let challenge = Sha512::new().chain_update(r).chain_update(key.as_bytes()).chain_update(message);
    let s = nonce + Scalar::from_bytes_mod_order_wide(&challenge.finalize().into()) * secret;
    Signature::from_components(r, s.to_bytes())
}

#[test]
fn verdicts_are_those_of_verify_strict() {
    let mut random = fastrand::Rng::with_seed(25519);
    let (mut accepted, mut refused, mut accepted_mixed) = (0, 0, 0);
    for (key_order, key_torsion) in EIGHT_TORSION.iter().enumerate() {
        let secret = scalar(&mut random);
        let key = VerifyingKey::from(EdwardsPoint::mul_base(&secret) + key_torsion);
        let comb = Comb::new(&key).unwrap();
        for round in 0..96 {
            let message: Vec<u8> = (0..round).map(|_| random.u8(..)).collect();
            let (nonce, torsion) = (scalar(&mut random), EIGHT_TORSION[round % 8]);
            let mixed = sign(secret, &key, nonce, (EdwardsPoint::mul_base(&nonce) + torsion).compress().0, &message);
            let mut flipped = mixed.to_bytes();
            flipped[random.usize(..64)] ^= 1 << random.u8(..8);
            // y = p + round, for the 19 values below 2^255, with either sign bit.
            let mut unreduced = [0xff; 32];
            (unreduced[0], unreduced[31]) = (0xed + (round % 19) as u8, 0x7f | (round as u8 & 1) << 7);
            for signature in [
                mixed,
                Signature::from_bytes(&flipped),
                Signature::from_components(*mixed.r_bytes(), plus_order(*mixed.s_bytes())),
                sign(secret, &key, Scalar::ZERO, torsion.compress().0, &message),
                sign(secret, &key, Scalar::ZERO, unreduced, &message),
            ] {
                let strict = key.verify_strict(&message, &signature).is_ok();
                assert_eq!(comb.verifies(&message, &signature, None), strict, "key {key:?}, {signature:?}");
                let in_batch = Postponer::default().run(|postponed| comb.verifies(&message, &signature, postponed));
                assert_eq!(in_batch, strict, "postponed: key {key:?}, {signature:?}");
                accepted += u32::from(strict);
                accepted_mixed += u32::from(strict && key_order > 0);
                refused += u32::from(!strict);
            }
        }
    }
    assert!(accepted > 60 && accepted_mixed > 40 && refused > 3000, "{accepted} {accepted_mixed} {refused}");
}

#[test]
fn a_small_order_key_gets_no_table() {
    for point in EIGHT_TORSION {
        assert!(Comb::new(&VerifyingKey::from(point)).is_none());
    }
}

#[test]
fn every_digit_and_carry_multiplies_correctly() {
    let table = Table::new(ED25519_BASEPOINT_POINT);
    let (base, top) = (Scalar::from(1_u64 << WINDOW_BITS), Scalar::from(3_u64));
    let in_every_window = |digit: u64| (1..ROWS).fold(top, |scalar, _| scalar * base + Scalar::from(digit));
    let repeated = (0..1 << WINDOW_BITS).map(in_every_window);
    for scalar in repeated.chain([Scalar::ZERO, Scalar::ONE, -Scalar::ONE]) {
        assert_eq!(sum_of(&table.look_up(&scalar)), EdwardsPoint::mul_base(&scalar));
    }
}

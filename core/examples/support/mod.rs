//! What the examples share: a throwaway key, and invented ids and times.

use std::error::Error;

use counterfoil::sign::SigningKey;
use jiff::{SignedDuration, Timestamp};

pub type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// A key that lives only as long as the process.
pub fn fresh_key() -> Outcome<SigningKey> {
    let mut seed = [0; 32];
    getrandom::fill(&mut seed).map_err(|error| error.to_string())?;
    Ok(SigningKey::ed25519("default", &seed))
}

/// Ids and times that are the same on every run.
pub struct Invented {
    pub random: fastrand::Rng,
    now: Timestamp,
}

impl Invented {
    pub fn new() -> Outcome<Self> {
        Ok(Self { random: fastrand::Rng::with_seed(1), now: "2026-10-05T09:00:00Z".parse()? })
    }

    pub fn id(&mut self) -> String {
        let hex = format!("{:032x}", self.random.u128(..));
        format!("{}-{}-4{}-8{}-{}", &hex[..8], &hex[8..12], &hex[13..16], &hex[17..20], &hex[20..])
    }

    /// A little later than the last time given.
    pub fn time(&mut self) -> String {
        self.now += SignedDuration::from_millis(self.random.i64(5..900));
        format!("{:.3}", self.now)
    }
}

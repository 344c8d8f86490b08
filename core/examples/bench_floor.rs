//! Times verifying beside its floor, which is the same records' hashes and signatures alone.
//!
//!     bench_floor RECORDS KEYS WORK shallow|deep ROUNDS
//!
//! `tests/bench/floor-work.mjs` writes WORK. This prints each round's seconds a record, as JSON.

use std::error::Error;
use std::fs;
use std::time::Instant;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use counterfoil::sign::floor::{Signed, hash_and_verify};
use counterfoil::{Keys, Options, Verifier};
use serde::Deserialize;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

const USAGE: &str = "usage: bench_floor RECORDS KEYS WORK shallow|deep ROUNDS";

#[derive(Deserialize)]
struct Work {
    hashed: Vec<String>,
    /// Key id, message and signature.
    signed: Vec<(String, String, String)>,
}

fn main() -> Outcome {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [records, keys, work, depth, rounds] = arguments.as_slice() else { return Err(USAGE.into()) };
    let (records, keys) = (fs::read_to_string(records)?, Keys::parse(fs::read(keys)?)?);
    let records: Vec<&str> = records.lines().collect();
    let Work { hashed, signed } = serde_json::from_slice(&fs::read(work)?)?;
    let decode = |(key_id, message, text)| STANDARD.decode(text).map(|signature| Signed { key_id, message, signature });
    let signed = signed.into_iter().map(decode).collect::<Result<Vec<_>, _>>()?;
    let mut options = Options::default();
    options.no_deep = depth == "shallow";
    let verifier = Verifier::new(keys.clone(), options)?;

    let (mut ours, mut floor) = (Vec::new(), Vec::new());
    for _ in 0..rounds.parse::<u32>()? {
        ours.push(seconds_each(records.len(), || verifier.verify_many(&records).iter().all(|report| report.valid))?);
        floor.push(seconds_each(records.len(), || hash_and_verify(&keys, &hashed, &signed))?);
    }
    println!("{}", serde_json::json!({"ours floor": ours, "peer floor": floor}));
    Ok(())
}

fn seconds_each(count: usize, verify_all: impl Fn() -> bool) -> Outcome<f64> {
    let start = Instant::now();
    if !verify_all() {
        return Err("a record did not verify".into());
    }
    Ok(start.elapsed().as_secs_f64() / count as f64)
}

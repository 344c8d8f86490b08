//! Keys, trust files and saved heads are read or refused, and a file that voids a key is never read as plain keys.
#![no_main]

use counterfoil::{Heads, Keys};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let (Ok(keys), Ok(file)) = (Keys::parse(bytes), serde_json::from_slice::<serde_json::Value>(bytes)) {
        let voided = file["keys"].as_array().into_iter().flatten().filter(|entry| entry["compromised"] == true);
        assert!(keys.list().iter().filter(|key| key.compromised).count() >= voided.count());
    }
    if let Ok(heads) = Heads::parse(bytes) {
        assert_eq!(Heads::parse(heads.to_json()), Ok(heads));
    }
});

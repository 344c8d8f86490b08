//! The files that pass from one period to the next, in the shapes that bindings need.

use std::time::SystemTime;

use crate::audit::acceptances::Acceptances;
use crate::error::Error;

/// The text of a file of acceptances: those in `file`, which is empty for a new one, and one for each of these faults.
pub fn accept_faults(
    file: &[u8],
    fault_ids: &[String],
    by: &str,
    reason: &str,
    now: SystemTime,
) -> Result<String, Error> {
    let mut accepted = if file.is_empty() { Acceptances::default() } else { Acceptances::parse(file)? };
    for id in fault_ids {
        accepted.accept_at(id, by, reason, now)?;
    }
    accepted.to_file()
}

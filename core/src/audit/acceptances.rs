//! The faults that people have accounted for.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::audit::fault::{Acceptance, FaultId};
use crate::error::Error;
use crate::json::string::quoted;
use crate::json::text::decode_text;
use crate::json::value::Document;

const FORMAT: &str = "counterfoil-accepted/1";

/// Acceptances, each of one fault. Keep them where the database's operator cannot write.
///
/// ```
/// let mut accepted = counterfoil::Acceptances::default();
/// accepted.accept("5d41402abc4b2a76b9719d911017c592", "Internal audit", "A test row, removed on request")?;
/// assert_eq!(counterfoil::Acceptances::parse(accepted.to_json())?, accepted);
/// # Ok::<(), counterfoil::Error>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Acceptances(BTreeMap<String, Acceptance>);

#[derive(Serialize, Deserialize)]
struct File {
    format: String,
    accepted: Vec<Acceptance>,
}

impl Acceptances {
    /// The size past which a file of acceptances is refused: 64 MiB.
    pub const MAX_BYTES: usize = 64 << 20;

    /// Reads what [`Acceptances::to_json`] wrote.
    pub fn parse(json: impl AsRef<[u8]>) -> Result<Self, Error> {
        Self::read(json.as_ref())
            .map_err(|fault| Error::InvalidOption(format!("the acceptances cannot be used: {fault}")))
    }

    fn read(json: &[u8]) -> Result<Self, String> {
        let text = decode_text(json, Self::MAX_BYTES).map_err(|fault| fault.message)?;
        let document = Document::parse(&text, 16).map_err(|fault| fault.message)?;
        match document.root().text("format") {
            Some(format) if format == FORMAT => {}
            Some(other) => return Err(format!("their format is {}, and this version reads {FORMAT}", quoted(&other))),
            None => return Err(format!("they need a `format` of {FORMAT}")),
        }
        let file: File = serde_json::from_str(&text).map_err(|fault| fault.to_string())?;
        let mut acceptances = Self::default();
        for Acceptance { id, by, reason } in file.accepted {
            acceptances.accept(&id, &by, &reason).map_err(|error| error.to_string())?;
        }
        Ok(acceptances)
    }

    /// Adds one. A fault that is accepted already keeps its acceptance, and a different one for it is an error.
    pub fn accept(&mut self, fault_id: &str, by: &str, reason: &str) -> Result<(), Error> {
        let id = fault_id.trim().to_ascii_lowercase();
        if FaultId::parse(&id).is_none() {
            return Err(Error::InvalidOption(format!(
                "{} is not a fault's id, which is 32 hex digits",
                quoted(fault_id)
            )));
        }
        if by.trim().is_empty() || reason.trim().is_empty() {
            return Err(Error::InvalidOption(format!("the acceptance of {id} needs a name and a reason")));
        }
        let acceptance = Acceptance { id: id.clone(), by: by.trim().to_owned(), reason: reason.trim().to_owned() };
        let kept = self.0.entry(id).or_insert_with(|| acceptance.clone());
        if *kept != acceptance {
            let message = format!("the fault {} is already accepted, by {}", kept.id, quoted(&kept.by));
            return Err(Error::InvalidOption(message));
        }
        Ok(())
    }

    /// Every acceptance, in order of id.
    pub fn list(&self) -> impl Iterator<Item = &Acceptance> {
        self.0.values()
    }

    /// The versioned file to keep.
    pub fn to_json(&self) -> String {
        let file = File { format: FORMAT.to_owned(), accepted: self.list().cloned().collect() };
        // Strings always serialize.
        serde_json::to_string_pretty(&file).unwrap_or_default() + "\n"
    }

    pub(crate) fn get(&self, id: FaultId) -> Option<&Acceptance> {
        if self.0.is_empty() { None } else { self.0.get(&id.to_string()) }
    }
}

//! The faults that people have accounted for.

use std::collections::BTreeMap;
use std::time::SystemTime;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::audit::fault::{Acceptance, FaultId};
use crate::error::Error;
use crate::json::string::quoted;
use crate::json::text::decode_text;
use crate::json::value::Document;
use crate::time;

const FORMAT: &str = "counterfoil-accepted/1";

/// Acceptances, each of one fault. Keep them where the database's operator cannot write.
///
/// ```
/// let mut accepted = counterfoil::Acceptances::default();
/// let now = std::time::SystemTime::now();
/// accepted.accept_at("5d41402abc4b2a76b9719d911017c592", "Internal audit", "A test row, removed on request", now)?;
/// assert_eq!(counterfoil::Acceptances::parse(accepted.to_file()?)?, accepted);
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
        for Acceptance { id, by, reason, at } in file.accepted {
            acceptances.add(&id, &by, &reason, at).map_err(|error| error.to_string())?;
        }
        Ok(acceptances)
    }

    /// Adds one, with its time to the second. A fault that is accepted already keeps its acceptance, and another name
    /// or reason for it is an error.
    pub fn accept_at(&mut self, fault_id: &str, by: &str, reason: &str, at: SystemTime) -> Result<(), Error> {
        let at = Timestamp::try_from(at).map_err(|fault| Error::InvalidOption(fault.to_string()))?;
        self.add(fault_id, by, reason, Some(format!("{at:.0}")))
    }

    /// [`Acceptances::accept_at`], where the time is not known.
    pub fn accept(&mut self, fault_id: &str, by: &str, reason: &str) -> Result<(), Error> {
        self.add(fault_id, by, reason, None)
    }

    fn add(&mut self, fault_id: &str, by: &str, reason: &str, at: Option<String>) -> Result<(), Error> {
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
        at.as_deref().map(time::parse_option).transpose()?;
        let (by, reason) = (by.trim(), reason.trim());
        let kept =
            self.0.entry(id.clone()).or_insert_with(|| Acceptance { id, by: by.into(), reason: reason.into(), at });
        if kept.by != by || kept.reason != reason {
            let message = format!("the fault {} is already accepted, by {}", kept.id, quoted(&kept.by));
            return Err(Error::InvalidOption(message));
        }
        Ok(())
    }

    /// Every acceptance, in order of id.
    pub fn list(&self) -> impl Iterator<Item = &Acceptance> {
        self.0.values()
    }

    /// The file to keep. One that [`Acceptances::parse`] would refuse for its size is an error.
    pub fn to_file(&self) -> Result<String, Error> {
        Some(self.to_json()).filter(|json| json.len() <= Self::MAX_BYTES).ok_or_else(|| {
            let limit = Self::MAX_BYTES;
            Error::InvalidOption(format!("the acceptances would be larger than the limit of {limit} bytes"))
        })
    }

    /// The versioned JSON, of any size.
    pub fn to_json(&self) -> String {
        let file = File { format: FORMAT.to_owned(), accepted: self.list().cloned().collect() };
        // Strings always serialize.
        serde_json::to_string_pretty(&file).unwrap_or_default() + "\n"
    }

    pub(crate) fn get(&self, id: FaultId) -> Option<&Acceptance> {
        if self.0.is_empty() { None } else { self.0.get(&id.to_string()) }
    }
}

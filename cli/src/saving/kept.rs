//! The files that cannot be made again from the evidence, and so give way only to a later one of their own kind.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use anyhow::{Context, bail};
use counterfoil::Keys;

use super::lock::Lock;
use super::whole::{self, behind_links};

/// The size limit of a file of keys.
const SEARCHED_BYTES: u64 = 16 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kept {
    State,
    History,
    Heads,
    Acceptances,
    Keys,
}

impl Kept {
    /// What the file holds, even if it is damaged or of another version. One that may not be read could hold anything.
    pub fn in_file(path: &Path) -> io::Result<Option<Self>> {
        // Opening a pipe would wait for its writer.
        if !path.is_file() {
            return Ok(None);
        }
        if behind_links(path).extension().is_some_and(|extension| extension == "segment") {
            return Ok(Some(Self::History));
        }
        let mut start = Vec::new();
        File::open(path)?.take(SEARCHED_BYTES).read_to_end(&mut start)?;
        Ok(Self::starting_with(&start))
    }

    fn starting_with(start: &[u8]) -> Option<Self> {
        // The formats' names are ASCII, so this finds them in UTF-16 and after a byte-order mark too.
        let text: String = start.iter().filter(|byte| byte.is_ascii_graphic()).map(|&byte| char::from(byte)).collect();
        let has_format = |name: &str| text.starts_with('{') && text.contains(&format!(r#""format":"{name}/"#));
        if start.starts_with(b"counterfoil-state/") {
            Some(Self::State)
        } else if start.starts_with(b"counterfoil-history/") {
            Some(Self::History)
        } else if has_format("counterfoil-accepted") {
            Some(Self::Acceptances)
        } else if has_format("counterfoil-heads") {
            Some(Self::Heads)
        } else {
            Keys::is_key_file(start).then_some(Self::Keys)
        }
    }

    /// Refuses a file that holds any kind but those in `replaceable`.
    pub fn protect(path: &Path, replaceable: &[Self]) -> anyhow::Result<()> {
        let name = path.display();
        let held = match Self::in_file(path).with_context(|| format!("cannot tell what {name} holds"))? {
            None => return Ok(()),
            Some(kind) if replaceable.contains(&kind) => return Ok(()),
            Some(Self::State) => "a state",
            Some(Self::History) => "part of a history",
            Some(Self::Heads) => "saved heads",
            Some(Self::Acceptances) => "acceptances",
            Some(Self::Keys) => "keys",
        };
        bail!("{name} holds {held}, and will not be overwritten")
    }
}

/// A kept file that no other run can change between our reading it and our replacing it.
pub struct Update<'a> {
    path: &'a Path,
    _lock: Lock,
}

impl<'a> Update<'a> {
    pub fn begin(path: &'a Path, replaceable: &[Kept]) -> anyhow::Result<Self> {
        let lock = Lock::on(path).with_context(|| format!("cannot write {}", path.display()))?;
        Kept::protect(path, replaceable)?;
        Ok(Self { path, _lock: lock })
    }

    pub fn finish(self, contents: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> anyhow::Result<()> {
        whole::write(self.path, contents).with_context(|| format!("cannot write {}", self.path.display()))
    }
}

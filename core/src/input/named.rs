//! Named streams of evidence, and the files that they may have come out of.

use std::io::{self, Read};
use std::sync::{Arc, Mutex, PoisonError};

use crate::code::Code;
use crate::crypto::digest::{Digest, Hasher};
use crate::finding::Finding;
use crate::input::stamp::Stamp;

/// A named stream of evidence: JSON values, JSON Lines, arrays of them, or a CSV export of a table.
///
/// ```
/// let input = counterfoil::Input::new("refusal.json", std::fs::File::open("../examples/evidence/refusal.json")?);
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Input<'a> {
    pub(crate) name: String,
    pub(crate) reader: Box<dyn Read + Send + 'a>,
    pub(crate) is_live: bool,
    pub(crate) container: Option<Container>,
    pub(crate) stamp: Option<Stamp>,
}

impl<'a> Input<'a> {
    /// `name` is only a label, for the sources in reports.
    pub fn new(name: impl Into<String>, reader: impl Read + Send + 'a) -> Self {
        Self { name: name.into(), reader: Box::new(reader), is_live: false, container: None, stamp: None }
    }

    /// An input that may hold evidence and cannot be read. It gives one unverifiable item.
    pub fn damaged(name: impl Into<String>, damage: Damage) -> Self {
        Self::new(name, FailsOnce(Some(damage)))
    }

    /// Marks a stream that may pause or never end, such as a pipe. What has arrived is reported before more is awaited,
    /// and at most 64 MiB of what is no evidence is passed over.
    pub fn live(self) -> Self {
        Self { is_live: true, ..self }
    }

    /// Marks a member of an archive. An audit lists the archive among its inputs, in place of the members.
    pub fn within(self, container: &Container) -> Self {
        Self { container: Some(container.clone()), ..self }
    }

    /// Marks an input that is read from the `StampedFile` which gave this stamp. One that failed is a finding.
    pub fn stamped(self, stamp: &Stamp) -> Self {
        Self { stamp: Some(stamp.clone()), ..self }
    }

    /// Its label.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its bytes, for a call that takes them whole, as the review of an export in an archive does.
    pub fn into_reader(self) -> impl Read + 'a {
        self.reader
    }

    /// The name of the file as it was given.
    pub(crate) fn file_name(&self) -> &str {
        self.container.as_ref().map_or(&self.name, |container| &container.0.name)
    }
}

struct FailsOnce(Option<Damage>);

impl Read for FailsOnce {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        self.0.take().map_or(Ok(0), |damage| Err(damage.into()))
    }
}

/// A fault of a file, as opposed to one of the disk. A reader that fails with it gives an unverifiable item where any
/// other failure gives an error.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0.message)]
pub struct Damage(pub(crate) Finding);

impl Damage {
    /// The finding `file_not_read`, with this message.
    pub fn not_read(message: impl Into<String>) -> Self {
        Self(Finding::error(Code::FileNotRead, "", message))
    }

    /// The finding `limit_exceeded`, with this message.
    pub fn past_limit(message: impl Into<String>) -> Self {
        Self(Finding::error(Code::LimitExceeded, "", message))
    }
}

impl From<Damage> for io::Error {
    fn from(damage: Damage) -> Self {
        Self::other(damage)
    }
}

/// A file as it was given, when its bytes are not themselves the evidence: an archive, or a file that cannot be read.
/// Clones stand for the same file.
#[derive(Clone)]
pub struct Container(Arc<Absorbed>);

struct Absorbed {
    name: String,
    so_far: Mutex<(Hasher, u64)>,
}

impl Container {
    /// `name` is what an audit lists it under.
    pub fn new(name: impl Into<String>) -> Self {
        Self(Arc::new(Absorbed { name: name.into(), so_far: Mutex::default() }))
    }

    /// Takes the file's next bytes into its digest. Give it all of them before the inputs end.
    pub fn absorb(&self, bytes: &[u8]) {
        let (hasher, size) = &mut *self.0.so_far.lock().unwrap_or_else(PoisonError::into_inner);
        hasher.update(bytes);
        *size += bytes.len() as u64;
    }
}

#[cfg_attr(not(feature = "audit"), expect(dead_code))]
impl Container {
    pub(crate) fn name(&self) -> &str {
        &self.0.name
    }

    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// The digest and the number of the bytes absorbed so far.
    pub(crate) fn digest(&self) -> (Digest, u64) {
        let (hasher, size) = &*self.0.so_far.lock().unwrap_or_else(PoisonError::into_inner);
        (hasher.clone().finish(), *size)
    }
}

//! A bundle's files against its manifest, and the manifest and key against what the reviewer was told.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::io::{self, Read};

use serde::de::DeserializeOwned;

use crate::bundle::manifest::{
    FORMAT, KEY_STATEMENT, KeyStatement, MANIFEST, Manifest, PROCEDURE, PUBLIC_KEY, SCHEMA, digest,
};
use crate::crypto::digest::Digest;
use crate::error::Error;
use crate::json::canonical::canonicalize;
use crate::trust::keys::Keys;

/// For the manifest and the two key files.
const MAX_SMALL_FILE_BYTES: u64 = 1 << 20;

/// A bundle's folder. Only its own regular files are ever opened, so no name or link leads out of it.
pub trait Folder {
    /// Everything in it, by name.
    fn entries(&self) -> &BTreeMap<OsString, EntryKind>;

    /// Opens one of its regular files.
    fn open(&self, name: &str) -> io::Result<impl Read>;

    /// Where that file is, for a message.
    fn location(&self, name: &str) -> String;
}

/// What an entry of a folder is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum EntryKind {
    /// A regular file, and not a link to one.
    File,
    /// Anything else.
    Other,
}

/// What the reviewer obtained apart from the bundle, each as `sha256:` and lowercase hex.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Expected {
    /// The digest of the manifest.
    pub manifest_digest: Option<String>,
    /// The key's fingerprint.
    pub fingerprint: Option<String>,
}

/// A value of the bundle's, held against the expected one.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Comparison {
    /// What the bundle has.
    pub found: String,
    /// `None` if nothing was expected.
    pub is_as_expected: Option<bool>,
}

impl Comparison {
    fn new(found: String, expected: Option<&str>) -> Self {
        Self { is_as_expected: expected.map(|expected| expected == found), found }
    }
}

/// The result of [`verify`].
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct BundleReport {
    /// `None` if the manifest could not be read.
    pub manifest_digest: Option<Comparison>,
    /// `None` if the key could not be used.
    pub fingerprint: Option<Comparison>,
    /// `None` if it could not be understood.
    pub manifest: Option<Manifest>,
    /// Whatever is wrong, apart from the two comparisons.
    pub faults: Vec<String>,
}

impl BundleReport {
    /// Whether the files match the manifest, and whatever was expected was found.
    pub fn is_valid(&self) -> bool {
        let mut comparisons = self.manifest_digest.iter().chain(&self.fingerprint);
        self.faults.is_empty() && comparisons.all(|comparison| comparison.is_as_expected != Some(false))
    }
}

/// A bad bundle gives a report. It is an error only if a file that the manifest lists cannot be read.
pub fn verify(folder: &impl Folder, expected: &Expected) -> Result<BundleReport, Error> {
    let mut report = BundleReport::default();
    match fingerprint(folder) {
        Ok(found) => report.fingerprint = Some(Comparison::new(found, expected.fingerprint.as_deref())),
        Err(fault) => report.faults.push(fault),
    }
    let manifest = read_small(folder, MANIFEST);
    if let Ok(bytes) = &manifest {
        let found = Digest::of(bytes).labelled();
        report.manifest_digest = Some(Comparison::new(found, expected.manifest_digest.as_deref()));
    }
    match manifest.and_then(|bytes| parse_manifest(&bytes)) {
        Ok(manifest) => {
            report.faults.extend(differences(folder, &manifest)?);
            report.manifest = Some(manifest);
        }
        Err(fault) => report.faults.push(fault),
    }
    Ok(report)
}

/// Through the strict parser first, which refuses a repeated name.
fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, String> {
    let canonical = canonicalize(bytes).map_err(|error| error.to_string())?;
    serde_json::from_str(&canonical).map_err(|error| error.to_string())
}

fn parse_manifest(bytes: &[u8]) -> Result<Manifest, String> {
    match parse::<Manifest>(bytes) {
        Ok(manifest) if manifest.format == FORMAT => Ok(manifest),
        Ok(_) => Err(format!("{MANIFEST} is not in the format {FORMAT}. A newer verifier may know it")),
        Err(cause) => Err(format!("{MANIFEST} is not in the format {FORMAT}: {cause}")),
    }
}

fn require_file(folder: &impl Folder, name: &str) -> Result<(), String> {
    match folder.entries().get(OsStr::new(name)) {
        Some(EntryKind::File) => Ok(()),
        Some(EntryKind::Other) => {
            Err(format!("{name} is a link, a folder or something else that is not a regular file"))
        }
        None => Err(format!("{name} is not in the folder")),
    }
}

fn read_small(folder: &impl Folder, name: &str) -> Result<Vec<u8>, String> {
    require_file(folder, name)?;
    let mut bytes = Vec::new();
    let read = folder.open(name).and_then(|file| file.take(MAX_SMALL_FILE_BYTES + 1).read_to_end(&mut bytes));
    if read.map_err(|error| unreadable(folder, name, &error))? as u64 > MAX_SMALL_FILE_BYTES {
        return Err(format!("{} is larger than the limit of {MAX_SMALL_FILE_BYTES} bytes", folder.location(name)));
    }
    Ok(bytes)
}

fn unreadable(folder: &impl Folder, name: &str, error: &io::Error) -> String {
    format!("cannot read {}: {error}", folder.location(name))
}

/// That of the PEM itself, once the statement beside it agrees.
fn fingerprint(folder: &impl Folder) -> Result<String, String> {
    let describe = |pem| Keys::parse(pem).and_then(|keys| KeyStatement::of(&keys)).map_err(|error| error.to_string());
    let key = read_small(folder, PUBLIC_KEY).and_then(describe);
    let key = key.map_err(|cause| format!("the key is unusable: {cause}"))?;
    match read_small(folder, KEY_STATEMENT).and_then(|json| parse::<KeyStatement>(&json)) {
        Ok(stated) if stated == key => Ok(key.key_id),
        _ => Err(format!("{KEY_STATEMENT} does not name the key in {PUBLIC_KEY}")),
    }
}

fn differences(folder: &impl Folder, manifest: &Manifest) -> Result<Vec<String>, Error> {
    let mut faults = Vec::new();
    for (name, listed) in &manifest.files {
        if let Err(fault) = require_file(folder, name) {
            faults.push(fault);
            continue;
        }
        let found = folder.open(name).and_then(digest);
        if found.map_err(|error| Error::Unreadable(unreadable(folder, name, &error)))? != *listed {
            faults.push(format!("{name} differs from its digest in the manifest"));
        }
    }
    let is_listed = |name: &OsStr| name.to_str().is_some_and(|name| manifest.files.contains_key(name));
    for name in folder.entries().keys().filter(|name| *name != MANIFEST && !is_listed(name)) {
        faults.push(format!("{} is not in the manifest. Keep exports and notes outside the bundle", name.display()));
    }
    for name in [manifest.verifier.as_str(), PROCEDURE, SCHEMA] {
        if !manifest.files.contains_key(name) && !folder.entries().contains_key(OsStr::new(name)) {
            faults.push(format!("{name} belongs in every bundle, and this one lacks it"));
        }
    }
    Ok(faults)
}

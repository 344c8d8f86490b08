//! The calls: asking for a stamp, and checking one.

use std::io::{self, Read, Write};

use jiff::{SignedDuration, Timestamp};
use serde::Serialize;
use sha2::digest::DynDigest;

use crate::code::Code;
use crate::crypto::digest::Digest;
use crate::error::Error;
use crate::finding::{Finding, Severity, Verdict};
use crate::time;
use crate::timestamp::algorithms::Hash;
use crate::timestamp::chain::find_root;
use crate::timestamp::failure::{Failure, invalid, require};
use crate::timestamp::roots::TimestampRoots;
use crate::timestamp::token::{Info, Token};

const ACCURACY_IF_UNSTATED: SignedDuration = SignedDuration::from_mins(1);
const REVOCATION_UNCHECKED: &str = "whether the authority's certificate was revoked is not checked. Whoever steals its \
                                    key can stamp any time at which that certificate was valid.";

/// A request's DER before its digest: version 1, and SHA-256.
const REQUEST_START: &[u8] =
    b"\x30\x39\x02\x01\x01\x30\x31\x30\x0d\x06\x09\x60\x86\x48\x01\x65\x03\x04\x02\x01\x05\x00\x04\x20";
/// Asks for the authority's certificate. There is no nonce, since a replayed answer could only prove an earlier time.
const REQUEST_END: &[u8] = b"\x01\x01\xff";

/// The result of checking a timestamp. It repeats what the stamp states only when the stamp is valid.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
#[must_use = "a report may say that the stamp is not valid"]
pub struct TimestampReport {
    /// Whether the verdict is `valid`.
    pub valid: bool,
    /// What the findings add up to.
    pub verdict: Verdict,
    /// The stamp's own time.
    pub time: Option<String>,
    /// The time to rely on: the stamp's own plus its accuracy, or plus a minute if it states none.
    pub existed_by: Option<String>,
    /// Whether the stamp states its accuracy.
    pub accuracy_stated: bool,
    /// The subject of the certificate that signed the stamp.
    pub authority: Option<String>,
    /// The object identifier of the authority's policy.
    pub policy: Option<String>,
    /// `sha256:` and the SHA-256 of the trusted certificate that vouches for the authority.
    pub root: Option<String>,
    /// Why the stamp is not valid, or what was not checked.
    pub findings: Vec<Finding>,
}

impl TimestampReport {
    /// What no stamp shows, each completing "It does not prove".
    pub const NOT_PROVED: &[&str] = &[
        "that the stamped evidence is complete or true",
        "that the authority's certificate was not revoked, or that its clock was right",
    ];

    /// An error unless the verdict is `valid`.
    pub fn require_valid(&self) -> Result<(), Error> {
        self.verdict.require_valid(&self.findings)
    }

    fn failed(failure: Failure) -> Self {
        let findings = vec![Finding::from(failure)];
        Self {
            valid: false,
            verdict: Verdict::of(&findings),
            time: None,
            existed_by: None,
            accuracy_stated: false,
            authority: None,
            policy: None,
            root: None,
            findings,
        }
    }
}

/// The request that asks an authority to stamp this data. It discloses only the data's SHA-256.
pub fn timestamp_request(data: impl Read) -> Result<Vec<u8>, Error> {
    let mut hasher = Hasher(Hash::Sha256.hasher());
    copy(data, &mut hasher)?;
    Ok([REQUEST_START, &hasher.0.finalize(), REQUEST_END].concat())
}

/// Checks that a stamp is of this data, and by an authority that one of the roots vouches for. The stamp is an
/// authority's response, or the token from one. Only data that cannot be read is an error.
pub fn verify_timestamp(
    stamp: impl AsRef<[u8]>,
    data: impl Read,
    roots: &TimestampRoots,
) -> Result<TimestampReport, Error> {
    let mut check = TimestampCheck::new(stamp.as_ref(), roots);
    copy(data, &mut check)?;
    Ok(check.finish())
}

/// [`verify_timestamp`] for data that is being read for another purpose, so that both see the same bytes. Write all the
/// data to it, and then call `finish`.
pub struct TimestampCheck(Result<(Genuine, Hasher), Failure>);

impl TimestampCheck {
    /// A larger stamp is not valid.
    pub const MAX_STAMP_BYTES: usize = 64 << 10;

    /// Checks all that does not depend on the data.
    pub fn new(stamp: &[u8], roots: &TimestampRoots) -> Self {
        Self(Genuine::check(stamp, roots).map(|stamp| {
            let hasher = Hasher(stamp.info.hash.hasher());
            (stamp, hasher)
        }))
    }

    /// The result for the data that was written.
    pub fn finish(self) -> TimestampReport {
        self.0.and_then(|(stamp, hasher)| stamp.report_on(&hasher.0.finalize())).unwrap_or_else(TimestampReport::failed)
    }
}

impl Write for TimestampCheck {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.as_mut().map_or(Ok(bytes.len()), |(_, hasher)| hasher.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A stamp by a trusted authority, of data that is still to be compared.
struct Genuine {
    info: Info,
    authority: String,
    root: Digest,
}

impl Genuine {
    fn check(stamp: &[u8], roots: &TimestampRoots) -> Result<Self, Failure> {
        require(stamp.len() <= TimestampCheck::MAX_STAMP_BYTES, "the stamp is larger than the limit of 64 KiB")?;
        require(
            stamp.starts_with(b"\x30"),
            "the stamp is not DER. It may be an error page, or have been saved as text",
        )?;
        let token = Token::parse(stamp)?;
        let (signer, info) = (token.verified_signer(&roots.certificates)?, token.info()?);
        signer.require_may_stamp(info.time)?;
        let root = find_root(signer, &token.certificates, &roots.certificates, info.time)?;
        Ok(Self { info, authority: signer.body().subject().to_string(), root: Digest::of(&root.der) })
    }

    fn report_on(self, digest: &[u8]) -> Result<TimestampReport, Failure> {
        let Info { policy, imprint, time, accuracy, .. } = self.info;
        require(
            imprint == digest,
            "the stamp is of other bytes. The file has changed, or this is another file's stamp",
        )?;
        let margin = if accuracy.is_zero() { ACCURACY_IF_UNSTATED } else { accuracy };
        let existed_by: Timestamp =
            time.checked_add(margin).map_err(|_| invalid("the stamp's time is out of range"))?;
        Ok(TimestampReport {
            valid: true,
            verdict: Verdict::Valid,
            time: Some(time::spell(time)),
            existed_by: Some(time::spell(existed_by)),
            accuracy_stated: !accuracy.is_zero(),
            authority: Some(self.authority),
            policy: policy.map(|policy| policy.to_string()),
            root: Some(self.root.labelled()),
            findings: vec![Finding::new(Severity::Note, Code::NotChecked, "", REVOCATION_UNCHECKED)],
        })
    }
}

struct Hasher(Box<dyn DynDigest + Send>);

impl Write for Hasher {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.update(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn copy(mut data: impl Read, to: &mut impl Write) -> Result<u64, Error> {
    io::copy(&mut data, to).map_err(|error| Error::Unreadable(format!("cannot read the data: {error}")))
}

//! A token: its envelope, what it states, and the signature over that. RFC 3161, RFC 5652 and RFC 5035 give the fields.

use der::Decode;
use der::oid::db::rfc3161::ID_CT_TST_INFO;
use der::oid::db::rfc5911::{
    ID_AA_SIGNING_CERTIFICATE, ID_AA_SIGNING_CERTIFICATE_V_2, ID_CONTENT_TYPE, ID_MESSAGE_DIGEST, ID_SIGNED_DATA,
};
use jiff::civil::DateTime;
use jiff::tz::Offset;
use jiff::{SignedDuration, Timestamp};
use sha1::{Digest, Sha1};
use spki::{AlgorithmIdentifierRef, ObjectIdentifier};
use x509_cert::ext::Extension;

use crate::timestamp::algorithms::{Hash, Scheme};
use crate::timestamp::certificate::Certificate;
use crate::timestamp::failure::{Failure, invalid, require};
use crate::timestamp::fields::{
    BOOLEAN, Fields, GENERALIZED_TIME, INTEGER, OBJECT_IDENTIFIER, OCTET_STRING, SEQUENCE, SET, TAGGED_FIELDS,
    TAGGED_VALUE, content,
};

const MAX_CERTIFICATES: usize = 16;

/// The bits by which an authority says why it refused.
const REFUSALS: [(usize, &str); 8] = [
    (0, "it does not take the hash"),
    (2, "it does not allow the request"),
    (5, "the request is malformed"),
    (14, "it has no source of time"),
    (15, "it does not offer the policy"),
    (16, "it does not take an extension"),
    (17, "it lacks the information asked for"),
    (25, "its system failed"),
];

pub(super) struct Token<'a> {
    pub(super) certificates: Vec<Certificate>,
    info: &'a [u8],
    signer_info: &'a [u8],
}

/// What a token states.
pub(super) struct Info {
    /// `None` for one that `der` cannot spell, such as a UUID, which is no reason to refuse the stamp.
    pub(super) policy: Option<ObjectIdentifier>,
    pub(super) hash: Hash,
    pub(super) imprint: Vec<u8>,
    pub(super) time: Timestamp,
    /// Zero if none is stated.
    pub(super) accuracy: SignedDuration,
}

impl<'a> Token<'a> {
    /// Reads a response or a bare token.
    pub(super) fn parse(stamp: &'a [u8]) -> Result<Self, Failure> {
        let mut token = Fields::of(stamp, SEQUENCE)?;
        if let Some(status) = token.enter_optional(SEQUENCE)? {
            require_granted(status)?;
            let inner = token.enter(SEQUENCE)?;
            std::mem::replace(&mut token, inner).finish()?;
        }
        require(token.decode::<ObjectIdentifier>()? == ID_SIGNED_DATA, "the stamp is not signed data")?;
        let mut signed_data = token.enter(TAGGED_FIELDS)?.enter(SEQUENCE)?;
        token.finish()?;

        let (_version, _hashes) = (signed_data.element()?, signed_data.element()?);
        let mut signed = signed_data.enter(SEQUENCE)?;
        require(signed.decode::<ObjectIdentifier>()? == ID_CT_TST_INFO, "what was signed is not a timestamp")?;
        let info = signed.enter(TAGGED_FIELDS)?.octets()?;
        let carried = signed_data.enter_optional(TAGGED_FIELDS)?.map(Fields::rest).transpose()?.unwrap_or_default();
        require(carried.len() <= MAX_CERTIFICATES, "the stamp carries too many certificates")?;
        let _revocations = signed_data.optional(TAGGED_FIELDS + 1)?;
        let [signer_info] = signed_data.enter(SET)?.rest()?[..] else {
            return Err(invalid("the stamp must have exactly one signer"));
        };
        signed_data.finish()?;
        // Some authorities add attribute certificates, which no chain needs.
        let certificates = carried.into_iter().flat_map(Certificate::parse).collect();
        Ok(Self { certificates, info, signer_info })
    }

    pub(super) fn info(&self) -> Result<Info, Failure> {
        let mut info = Fields::of(self.info, SEQUENCE)?;
        require(info.decode::<u8>()? == 1, "the stamp's version is not 1")?;
        let policy = ObjectIdentifier::from_bytes(content(info.element()?, OBJECT_IDENTIFIER)?).ok();
        let (mut imprint, _serial) = (info.enter(SEQUENCE)?, info.element()?);
        let (hash, imprint) = (Hash::read(&mut imprint)?, imprint.octets()?.to_vec());
        let time = parse_time(content(info.element()?, GENERALIZED_TIME)?);
        let time = time.ok_or_else(|| invalid("the stamp's time is malformed"))?;
        let accuracy = info.enter_optional(SEQUENCE)?.map(read_accuracy).transpose()?.unwrap_or_default();
        let (_ordering, _nonce, _name) =
            (info.optional(BOOLEAN)?, info.optional(INTEGER)?, info.optional(TAGGED_FIELDS)?);
        for extension in info.enter_optional(TAGGED_FIELDS + 1)?.map(Fields::rest).transpose()?.unwrap_or_default() {
            if let Extension { critical: true, extn_id, .. } = Extension::from_der(extension)? {
                return Err(Failure::Unsupported(format!("the critical extension {extn_id}")));
            }
        }
        info.finish()?;
        Ok(Info { policy, hash, imprint, time, accuracy })
    }

    /// The certificate, of the token's or the caller's, whose key signed [`Token::info`].
    pub(super) fn verified_signer<'c>(&'c self, trusted: &'c [Certificate]) -> Result<&'c Certificate, Failure> {
        let mut fields = Fields::of(self.signer_info, SEQUENCE)?;
        let (_version, id, hash) = (fields.element()?, fields.element()?, Hash::read(&mut fields)?);
        let signed_attributes = fields.element()?;
        let scheme = Scheme::named(fields.decode::<AlgorithmIdentifierRef<'_>>()?.oid, Some(hash))?;
        require(scheme.hash == hash, "the stamp's signer names two hashes")?;
        let (signature, _unsigned_attributes) = (fields.octets()?, fields.optional(TAGGED_FIELDS + 1)?);
        fields.finish()?;

        let attributes = Fields::of(signed_attributes, TAGGED_FIELDS)?.rest()?;
        let content_type = attribute(&attributes, ID_CONTENT_TYPE)?.map(ObjectIdentifier::from_der).transpose()?;
        require(content_type == Some(ID_CT_TST_INFO), "the stamp's signed attributes do not call it a timestamp")?;
        let digest =
            attribute(&attributes, ID_MESSAGE_DIGEST)?.map(|value| content(value, OCTET_STRING)).transpose()?;
        require(digest == Some(&hash.of(self.info)), "the stamp was changed after it was signed")?;

        let signer = named_certificate(&attributes, self.certificates.iter().chain(trusted))?;
        require(is_identified(signer, id)?, "the stamp names two certificates as its signer's")?;
        // The attributes are signed as a set, and stored under a tag.
        let message = [&[SET], &signed_attributes[1..]].concat();
        let verifies = scheme.verifies(signer.body().subject_public_key_info(), &message, signature)?;
        require(verifies, "the stamp's signature does not verify")?;
        Ok(signer)
    }
}

fn require_granted(mut fields: Fields<'_>) -> Result<(), Failure> {
    let status: u8 = fields.decode()?;
    if status <= 1 {
        return Ok(());
    }
    let _text = fields.optional(SEQUENCE)?;
    // After a bit string's count of unused bits, which some authorities get wrong.
    let bits = fields.decode().map_or(&[][..], der::AnyRef::value).get(1..).unwrap_or_default();
    let is_set = |bit: usize| bits.get(bit / 8).is_some_and(|byte| byte & (0x80 >> (bit % 8)) != 0);
    let reason = REFUSALS.iter().find(|&&(bit, _)| is_set(bit)).map_or("it gives no reason", |&(_, reason)| reason);
    Err(invalid(format!("the authority refused to stamp, with status {status}: {reason}")))
}

/// Unlike a certificate's time, it may have a fraction.
fn parse_time(bytes: &[u8]) -> Option<Timestamp> {
    let text = std::str::from_utf8(bytes).ok()?;
    let is_in_full = text.bytes().take_while(u8::is_ascii_digit).count() == "YYYYMMDDhhmmss".len();
    Offset::UTC.to_timestamp(DateTime::strptime("%Y%m%d%H%M%S%.fZ", text).ok().filter(|_| is_in_full)?).ok()
}

fn read_accuracy(mut fields: Fields<'_>) -> Result<SignedDuration, Failure> {
    let mut accuracy = SignedDuration::ZERO;
    for (first_byte, microseconds) in [(INTEGER, 1_000_000), (TAGGED_VALUE, 1_000), (TAGGED_VALUE + 1, 1)] {
        if let Some(element) = fields.optional(first_byte)? {
            let count = u32::from_der(&[&[INTEGER], &element[1..]].concat())?;
            accuracy += SignedDuration::from_micros(i64::from(count) * microseconds);
        }
    }
    fields.finish()?;
    Ok(accuracy)
}

/// The one value of an attribute that may occur once.
fn attribute<'a>(attributes: &[&'a [u8]], name: ObjectIdentifier) -> Result<Option<&'a [u8]>, Failure> {
    let mut found = None;
    for attribute in attributes {
        let mut fields = Fields::of(attribute, SEQUENCE)?;
        if content(fields.element()?, OBJECT_IDENTIFIER)? == name.as_bytes() {
            let values = fields.enter(SET)?.rest()?;
            require(found.is_none() && values.len() == 1, "one of the stamp's signed attributes is repeated")?;
            found = values.first().copied();
        }
    }
    Ok(found)
}

/// How the signed attributes name the signer's certificate.
struct CertificateId<'a> {
    /// `None` is SHA-1, which is accepted for this alone.
    hash: Option<Hash>,
    digest: &'a [u8],
    issuer_and_serial: Option<(&'a [u8], &'a [u8])>,
}

impl<'a> CertificateId<'a> {
    /// The first of an attribute's list. The others are of issuers.
    fn first_of(attribute: &'a [u8], usual_hash: Option<Hash>) -> Result<Self, Failure> {
        let mut fields = Fields::of(attribute, SEQUENCE)?.enter(SEQUENCE)?.enter(SEQUENCE)?;
        let hash = if fields.is_at(SEQUENCE) { Some(Hash::read(&mut fields)?) } else { usual_hash };
        let digest = fields.octets()?;
        let issuer_and_serial = match fields.enter_optional(SEQUENCE)? {
            Some(mut both) => Some((both.enter(SEQUENCE)?.enter(TAGGED_FIELDS + 4)?.element()?, both.element()?)),
            None => None,
        };
        Ok(Self { hash, digest, issuer_and_serial })
    }

    fn names(&self, certificate: &Certificate) -> bool {
        let has_digest = match self.hash {
            Some(hash) => *hash.of(&certificate.der) == *self.digest,
            None => Sha1::digest(&certificate.der)[..] == *self.digest,
        };
        let has_both = |(issuer, serial)| certificate.has_issuer(issuer) && certificate.has_serial(serial);
        has_digest && self.issuer_and_serial.is_none_or(has_both)
    }
}

fn named_certificate<'c>(
    attributes: &[&[u8]],
    mut candidates: impl Iterator<Item = &'c Certificate>,
) -> Result<&'c Certificate, Failure> {
    let mut ids = Vec::new();
    for (name, usual_hash) in [(ID_AA_SIGNING_CERTIFICATE, None), (ID_AA_SIGNING_CERTIFICATE_V_2, Some(Hash::Sha256))] {
        ids.extend(attribute(attributes, name)?.map(|value| CertificateId::first_of(value, usual_hash)).transpose()?);
    }
    require(!ids.is_empty(), "the stamp's signed attributes name no certificate")?;
    let found = candidates.find(|candidate| ids.iter().all(|id| id.names(candidate)));
    found.ok_or_else(|| invalid("the authority's own certificate is neither in the stamp nor among your roots"))
}

/// Whether a signer's id, which is not signed, is that of this certificate.
fn is_identified(certificate: &Certificate, id: &[u8]) -> Result<bool, Failure> {
    if let Ok(key_id) = content(id, TAGGED_VALUE) {
        return Ok(certificate.has_key_id(key_id));
    }
    let mut fields = Fields::of(id, SEQUENCE)?;
    Ok(certificate.has_issuer(fields.element()?) && certificate.has_serial(fields.element()?))
}

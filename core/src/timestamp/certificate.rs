//! One certificate, and what it allows its key to do.

use der::oid::AssociatedOid;
use der::oid::db::rfc5280::ID_KP_TIME_STAMPING;
use der::{Decode, Encode};
use jiff::Timestamp;
use spki::ObjectIdentifier;
use x509_cert::TbsCertificate;
use x509_cert::ext::pkix::{
    BasicConstraints, CertificatePolicies, ExtendedKeyUsage, KeyUsage, SubjectAltName, SubjectKeyIdentifier,
};
use x509_cert::time::Time;

use crate::timestamp::algorithms::Scheme;
use crate::timestamp::failure::{Failure, invalid};
use crate::timestamp::fields::{Fields, SEQUENCE};

/// The last two restrict nothing, since a caller asks for no policy and no name.
const UNDERSTOOD_EXTENSIONS: [ObjectIdentifier; 6] = [
    BasicConstraints::OID,
    KeyUsage::OID,
    ExtendedKeyUsage::OID,
    SubjectKeyIdentifier::OID,
    CertificatePolicies::OID,
    SubjectAltName::OID,
];

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Certificate {
    pub(super) der: Vec<u8>,
    parsed: x509_cert::Certificate,
}

impl Certificate {
    pub(super) fn parse(der: &[u8]) -> der::Result<Self> {
        Ok(Self { parsed: x509_cert::Certificate::from_der(der)?, der: der.to_vec() })
    }

    pub(super) fn body(&self) -> &TbsCertificate {
        self.parsed.tbs_certificate()
    }

    pub(super) fn has_serial(&self, element: &[u8]) -> bool {
        self.body().serial_number().to_der().is_ok_and(|serial| serial == element)
    }

    pub(super) fn has_issuer(&self, element: &[u8]) -> bool {
        x509_cert::name::Name::from_der(element).is_ok_and(|name| name == *self.body().issuer())
    }

    pub(super) fn has_key_id(&self, id: &[u8]) -> bool {
        matches!(self.extension(), Ok(Some(SubjectKeyIdentifier(own))) if own.as_bytes() == id)
    }

    pub(super) fn require_signed_by(&self, issuer: &Self) -> Result<(), Failure> {
        let algorithm = self.parsed.signature_algorithm();
        self.require(algorithm == self.body().signature(), "names two signature algorithms")?;
        let signed = Fields::of(&self.der, SEQUENCE)?.element()?;
        let (key, signature) = (issuer.body().subject_public_key_info(), self.parsed.signature().as_bytes());
        let verifies = Scheme::named(algorithm.oid, None)?.verifies(key, signed, signature.unwrap_or_default())?;
        self.require(verifies, "was not signed by the issuer that it names")
    }

    pub(super) fn require_may_stamp(&self, time: Timestamp) -> Result<(), Failure> {
        let purposes = self.body().get_extension()?;
        let only_stamps = matches!(purposes, Some((true, ExtendedKeyUsage(list))) if list == [ID_KP_TIME_STAMPING]);
        self.require(only_stamps, "lacks a critical extended key usage of timeStamping alone")?;
        let signs = |usage: KeyUsage| usage.digital_signature() || usage.non_repudiation();
        self.require(self.extension()?.is_none_or(signs), "has a key usage that allows no signing")?;
        self.require_usable(time)
    }

    pub(super) fn require_may_issue(&self, time: Timestamp, intermediates_below: usize) -> Result<(), Failure> {
        let Some(BasicConstraints { ca: true, path_len_constraint }) = self.extension()? else {
            return self.require(false, "is not that of a certificate authority");
        };
        let is_within = path_len_constraint.is_none_or(|most| intermediates_below <= most.into());
        self.require(is_within, "allows fewer intermediates below it")?;
        let signs_certificates = self.extension()?.is_none_or(|usage: KeyUsage| usage.key_cert_sign());
        self.require(signs_certificates, "may not sign certificates")?;
        let allows_stamps = |ExtendedKeyUsage(list)| list.contains(&ID_KP_TIME_STAMPING);
        self.require(self.extension()?.is_none_or(allows_stamps), "is for purposes other than timestamps")?;
        self.require_usable(time)
    }

    fn require_usable(&self, time: Timestamp) -> Result<(), Failure> {
        let mut critical = self.body().extensions().into_iter().flatten().filter(|extension| extension.critical);
        if let Some(unknown) = critical.find(|extension| !UNDERSTOOD_EXTENSIONS.contains(&extension.extn_id)) {
            return Err(Failure::Unsupported(format!("a certificate with the critical extension {}", unknown.extn_id)));
        }
        let (validity, second) = (self.body().validity(), |time: Time| time.to_unix_duration().as_secs());
        let span = second(validity.not_before)..=second(validity.not_after);
        let was_valid = u64::try_from(time.as_second()).is_ok_and(|stamped| span.contains(&stamped));
        self.require(was_valid, "was not valid at the stamp's time")
    }

    fn extension<'a, T: Decode<'a, Error = der::Error> + AssociatedOid>(&'a self) -> der::Result<Option<T>> {
        Ok(self.body().get_extension()?.map(|(_is_critical, extension)| extension))
    }

    fn require(&self, holds: bool, otherwise: &str) -> Result<(), Failure> {
        if holds { Ok(()) } else { Err(invalid(format!("the certificate of {} {otherwise}", self.body().subject()))) }
    }
}

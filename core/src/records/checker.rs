//! The steps that every kind of artifact shares, and the report that they build.

use std::borrow::Cow;

use super::layout::{Layout, View};
use super::signature::{CARRIER_MEMBERS, Signature};
use super::{Artifact, approval, event, intent, refusal, spoilage, trust_record};
use crate::crypto::Digest;
use crate::json::{Name, Value};
use crate::report::{Finding, signed_value};
use crate::trust::Rules;
use crate::{Code, Kind, Report, Severity, Signer};

pub(super) struct Checker<'a> {
    pub(super) rules: &'a Rules,
    pub(super) report: Report,
    /// What paths start with: the pointer to the artifact, then nothing once the wrapper is being checked.
    pub(super) root: &'static str,
    pub(super) signed_time: Option<Cow<'a, str>>,
}

impl<'a> Checker<'a> {
    pub(super) fn run(rules: &'a Rules, artifact: &Artifact<'a>) -> Report {
        let report = Report { signed_root: artifact.root.to_owned(), ..Report::blank(artifact.kind) };
        let mut checker = Self { rules, report, root: artifact.root, signed_time: None };
        match artifact.kind {
            Kind::TrustRecord => trust_record::check(&mut checker, artifact),
            Kind::ExecutionIntent => intent::check(&mut checker, artifact),
            Kind::RefusalRecord => refusal::check(&mut checker, artifact),
            Kind::PolicyApproval => approval::check(&mut checker, artifact),
            Kind::AuditEvent => event::check(&mut checker, artifact),
            Kind::OrchestrationExport | Kind::Unknown => {}
        }
        checker.root = "";
        if artifact.kind != Kind::TrustRecord && checker.hybrid_rule().is_some() {
            let message =
                "hybrid signatures were required, but this kind has no hybrid form: it carries one signature.";
            checker.add(Severity::Note, Code::NoHybridForm, "", message);
        }
        spoilage::explain(&mut checker.report.findings, artifact);
        if checker.is_sound() {
            checker.check_expectations();
        }
        checker.report.concluded()
    }

    pub(super) fn add(&mut self, severity: Severity, code: Code, path: &str, message: impl Into<String>) {
        self.report.findings.push(Finding::new(severity, code, [self.root, path].concat(), message));
    }

    pub(super) fn error(&mut self, code: Code, path: &str, message: impl Into<String>) {
        self.add(Severity::Error, code, path, message);
    }

    /// Whether no error has been found so far.
    pub(super) fn is_sound(&self) -> bool {
        !self.report.findings.iter().any(Finding::is_error)
    }

    pub(super) fn list_unsigned(&mut self, path: &str) {
        self.report.unsigned.push([self.root, path].concat());
    }

    /// Lists the members of the object at `path` that `is_covered` rejects.
    pub(super) fn list_uncovered(&mut self, object: Value<'_>, path: &str, is_covered: impl Fn(Name<'_>) -> bool) {
        for (name, _) in object.members().filter(|&(name, _)| !is_covered(name)) {
            self.list_unsigned(&name.pointer_from(path));
        }
    }

    /// Notes the artifact's id and time, and whether it has the members that make it of its kind.
    pub(super) fn identify(&mut self, layout: &Layout, artifact: Value<'a>) {
        self.report.id = artifact.text(layout.id).map(Cow::into_owned);
        self.signed_time = artifact.text(layout.time);
        for name in layout.required.iter().filter(|name| artifact.present(name).is_none()) {
            self.error(
                Code::MalformedRecord,
                &format!("/{name}"),
                format!("every {} has `{name}`; this lacks it.", layout.kind),
            );
        }
    }

    /// All the checks of a kind that has one view and one signature.
    pub(super) fn check_layout(&mut self, layout: &Layout, artifact: Value<'a>) {
        self.identify(layout, artifact);
        let message = layout.view.of(artifact).to_text();
        self.report.hash_valid =
            layout.hash.is_none_or(|name| self.check_hash(artifact, "", name, Digest::of(&message)));
        self.check_single_signature(artifact, &message);
        let proofs = ["signature", layout.hash.unwrap_or("signature")];
        self.list_uncovered(artifact, "", |name| layout.view.covers(name) || name.is_in(&proofs));
        self.report.signed_content = Some(message);
    }

    /// Checks the hash that the object at `path` states in its member `name`.
    pub(super) fn check_hash(&mut self, object: Value<'_>, path: &str, name: &str, fresh: Digest) -> bool {
        let matches = states_hash(object, name, fresh);
        if !matches {
            let message = match object.text(name) {
                Some(_) => format!(
                    "`{name}` is not the hash of the content, which is {fresh}. One of them changed after signing."
                ),
                None => format!("`{name}` is missing or not a string. The content's hash is {fresh}."),
            };
            self.error(Code::HashMismatch, &format!("{path}/{name}"), message);
        }
        matches
    }

    /// Checks the `signature` member of `holder`, which must be there.
    pub(super) fn check_single_signature(&mut self, holder: Value<'_>, message: &str) {
        let verified = match holder.present("signature") {
            Some(carrier) => self.check_signature(carrier, "/signature", message),
            None => {
                let message = "there is no signature. The item is older than signing, or its signature was removed.";
                self.error(Code::Unsigned, "/signature", message);
                false
            }
        };
        self.report.legacy_signature_valid = Some(verified);
    }

    /// Checks one of the artifact's own signatures, and records its signer.
    pub(super) fn check_signature(&mut self, carrier: Value<'_>, path: &str, message: &str) -> bool {
        self.list_uncovered(carrier, path, |name| name.is_in(CARRIER_MEMBERS));
        let signer = Signature::read(carrier).and_then(|signature| {
            let key = signature.verify(&self.rules.keys, message, self.signed_time.as_deref());
            if !key.as_ref().is_err_and(|failure| failure.code == Code::UnknownKey) {
                self.report.algorithms_checked.push(signature.algorithm);
            }
            let fingerprint = key?.fingerprint.clone();
            Ok(Signer { key_id: signature.key_id.into_owned(), algorithm: signature.algorithm, fingerprint })
        });
        let verified = signer.is_ok();
        match signer {
            Ok(signer) if self.report.signers.contains(&signer) => {}
            Ok(signer) => self.report.signers.push(signer),
            Err(failure) => self.error(failure.code, path, failure.message),
        }
        verified
    }

    /// Checks the members beside a wrapped artifact, other than `used` ones: they are unsigned, and one that shares
    /// its name with a signed member must share its value.
    pub(super) fn check_wrapper(&mut self, artifact: &Artifact<'_>, signed: View, used: &[&str]) {
        let Some(wrapper) = artifact.wrapper else { return };
        self.root = "";
        for (name, stated) in wrapper.members().filter(|(name, _)| !name.is_in(&[&artifact.root[1..]])) {
            let inner = artifact.value.get_named(name).filter(|_| signed.covers(name));
            if inner.is_some_and(|inner| inner != stated) {
                let message = "this member of the wrapper contradicts the signed content, so the wrapper was altered.";
                self.error(Code::BindingMismatch, &name.pointer_from(""), message);
            }
            if !name.is_in(used) {
                self.list_unsigned(&name.pointer_from(""));
            }
        }
    }

    /// The rule that demands hybrid signatures at the artifact's signed time. An unreadable time never escapes one.
    pub(super) fn hybrid_rule(&self) -> Option<String> {
        if self.rules.options.require_hybrid {
            return Some("hybrid signatures are required".to_owned());
        }
        let cutover = self.rules.hybrid_required_from?;
        let is_earlier = self.signed_time.as_deref().and_then(crate::time::parse).is_some_and(|time| time < cutover);
        (!is_earlier).then(|| format!("hybrid signatures are required from {cutover}"))
    }

    fn check_expectations(&mut self) {
        let (expect, kind) = (&self.rules.options.expect, self.report.kind);
        if let Some(expected) = expect.kind.filter(|&expected| expected != kind) {
            self.error(
                Code::ExpectationMismatch,
                "",
                format!("this is a genuine {kind}, but a {expected} was expected."),
            );
        }
        for (pointer, expected) in &expect.values {
            let content = self.report.signed_content.as_deref().unwrap_or_default();
            let message = match signed_value(content, &self.report.signed_root, pointer) {
                Some(signed) if signed == *expected => continue,
                Some(_) => "the signed value is not the expected one: this is genuine evidence of something else.",
                None => "a value was expected here, and nothing signed is at this pointer.",
            };
            self.error(Code::ExpectationMismatch, pointer, message);
        }
    }
}

/// Whether the member `name` is exactly this digest, in lowercase hex.
pub(super) fn states_hash(object: Value<'_>, name: &str, fresh: Digest) -> bool {
    object.text(name).and_then(|stated| Digest::from_hex(&stated)) == Some(fresh)
}

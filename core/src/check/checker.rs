//! The steps that every kind of artifact shares, and the report that they build.

use std::borrow::Cow;

use crate::check::artifact::Artifact;
use crate::check::doubts::InnerSignatures;
use crate::check::layout::{Layout, View};
use crate::check::signature::{CARRIER_MEMBERS, Signature};
use crate::code::Code;
use crate::crypto::digest::Digest;
use crate::crypto::postponed::Postponed;
use crate::finding::{Finding, Severity};
use crate::json::value::{Name, Value};
use crate::report::{ForAudit, Report, Signer, signed_value};
use crate::trust::options::Rules;

pub(crate) struct Checker<'a> {
    pub(crate) rules: &'a Rules,
    pub(crate) postponed: Option<&'a Postponed>,
    pub(crate) report: Report,
    /// The pointer to the object that holds the signature. The paths that checks give start there.
    holder: &'static str,
    pub(crate) signed_time: Option<Cow<'a, str>>,
    pub(super) inner: InnerSignatures,
}

impl<'a> Checker<'a> {
    pub(crate) fn new(
        rules: &'a Rules,
        postponed: Option<&'a Postponed>,
        artifact: &Artifact<'a>,
        holder: &'static str,
    ) -> Self {
        let report = Report { signed_root: artifact.root.to_owned(), ..Report::blank(artifact.kind) };
        Self { rules, postponed, report, holder, signed_time: None, inner: InnerSignatures::default() }
    }

    pub(crate) fn add(&mut self, severity: Severity, code: Code, path: &str, message: impl Into<String>) {
        self.add_to_item(severity, code, &[self.holder, path].concat(), message);
    }

    /// [`Checker::add`] with a path that starts at the whole item, which may be a wrapper.
    pub(crate) fn add_to_item(&mut self, severity: Severity, code: Code, path: &str, message: impl Into<String>) {
        self.report.findings.push(Finding::new(severity, code, path, message));
    }

    pub(crate) fn error(&mut self, code: Code, path: &str, message: impl Into<String>) {
        self.add(Severity::Error, code, path, message);
    }

    /// Whether no error has been found so far.
    pub(crate) fn is_sound(&self) -> bool {
        !self.report.findings.iter().any(Finding::is_error)
    }

    pub(crate) fn list_unsigned(&mut self, path: &str) {
        self.report.unsigned.push([self.holder, path].concat());
    }

    /// Lists the members of the object at `path` that `is_covered` rejects.
    pub(crate) fn list_uncovered(&mut self, object: Value<'_>, path: &str, is_covered: impl Fn(Name<'_>) -> bool) {
        for (name, _) in object.members().filter(|&(name, _)| !is_covered(name)) {
            self.list_unsigned(&name.pointer_from(path));
        }
    }

    /// Notes the artifact's id and time, and whether it has the members that make it of its kind.
    pub(crate) fn identify(&mut self, layout: &Layout, artifact: Value<'a>) {
        self.identify_at(layout, artifact, "");
    }

    fn identify_at(&mut self, layout: &Layout, artifact: Value<'a>, path: &str) {
        self.report.id = artifact.text(layout.id).map(Cow::into_owned);
        self.signed_time = artifact.text(layout.time);
        for name in layout.required.iter().filter(|name| artifact.present(name).is_none()) {
            self.error(
                Code::MalformedRecord,
                &format!("{path}/{name}"),
                format!("every {} has `{name}`, but this one does not.", layout.kind),
            );
        }
    }

    /// [`Checker::identify`] for a kind whose wrapper holds a signature over all of it. Gives whether it may be checked.
    pub(crate) fn identify_payload(&mut self, layout: &Layout, artifact: &Artifact<'a>) -> bool {
        if self.require_version_1(artifact.value, artifact.root, layout.kind.as_str()) {
            self.identify_at(layout, artifact.value, artifact.root);
        }
        self.report.hash_valid = true;
        self.is_sound()
    }

    /// Whether the object at `path` is of the one version that is known.
    pub(crate) fn require_version_1(&mut self, object: Value<'_>, path: &str, called: &str) -> bool {
        let is_known = object.get("version").and_then(Value::as_u64) == Some(1);
        if !is_known {
            let message = format!("the {called}'s `version` is not 1. A newer verifier may know it.");
            self.error(Code::UnsupportedVersion, &format!("{path}/version"), message);
        }
        is_known
    }

    /// All the checks of a kind that has one view and one signature.
    pub(crate) fn check_layout(&mut self, layout: &Layout, artifact: Value<'a>) {
        self.identify(layout, artifact);
        let message = layout.view.of(artifact).to_text();
        self.report.hash_valid = match layout.hash {
            Some(name) => self.check_content_hash(artifact, name, &message),
            None => true,
        };
        self.check_single_signature(artifact, &message);
        let proofs = ["signature", layout.hash.unwrap_or("signature")];
        self.list_uncovered(artifact, "", |name| layout.view.covers(name) || name.is_in(&proofs));
        self.report.signed_content = Some(message);
    }

    /// [`Checker::check_hash`] for the hash of all the signed content, which an audit then need not take again.
    pub(crate) fn check_content_hash(&mut self, holder: Value<'_>, name: &str, signed_content: &str) -> bool {
        let fresh = Digest::of(signed_content);
        self.report.known_digest = ForAudit(Some(fresh));
        self.check_hash(holder, "", name, fresh)
    }

    /// Checks the hash that the object at `path` states in its member `name`.
    pub(crate) fn check_hash(&mut self, object: Value<'_>, path: &str, name: &str, fresh: Digest) -> bool {
        let Some(message) = hash_fault(object, name, fresh) else { return true };
        self.error(Code::HashMismatch, &format!("{path}/{name}"), message);
        false
    }

    /// Checks the `signature` member of `holder`, which must be there.
    pub(crate) fn check_single_signature(&mut self, holder: Value<'_>, message: &str) {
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
    pub(crate) fn check_signature(&mut self, carrier: Value<'_>, path: &str, message: &str) -> bool {
        self.list_uncovered(carrier, path, |name| name.is_in(CARRIER_MEMBERS));
        self.check_carried_signature(carrier, path, message)
    }

    /// [`Checker::check_signature`] for a carrier whose other members are accounted for.
    pub(crate) fn check_carried_signature(&mut self, carrier: Value<'_>, path: &str, message: &str) -> bool {
        let signer = Signature::read(carrier).and_then(|signature| {
            let key = signature.verify(&self.rules.keys, message, self.signed_time.as_deref(), self.postponed);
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

    /// Checks the hash that a wrapper states, as [`Checker::check_hash`] does for a part of the artifact.
    pub(crate) fn check_wrapper_hash(&mut self, wrapper: Value<'_>, name: &str, fresh: Digest) -> bool {
        let Some(message) = hash_fault(wrapper, name, fresh) else { return true };
        self.add_to_item(Severity::Error, Code::HashMismatch, &format!("/{name}"), message);
        false
    }

    /// Checks the members beside a wrapped artifact, other than `used` ones: they are unsigned, and one that shares
    /// its name with a signed member must share its value.
    pub(crate) fn check_wrapper(&mut self, artifact: &Artifact<'_>, signed: View, used: &[&str]) {
        let Some(wrapper) = artifact.wrapper else { return };
        for (name, stated) in wrapper.members().filter(|(name, _)| !name.is_in(&[&artifact.root[1..]])) {
            let inner = artifact.value.get_named(name).filter(|_| signed.covers(name));
            if inner.is_some_and(|inner| inner != stated) {
                let message = "this unsigned member contradicts the signed content beside it, so it was altered.";
                self.add_to_item(Severity::Error, Code::BindingMismatch, &name.pointer_from(""), message);
            }
            if !name.is_in(used) {
                self.report.unsigned.push(name.pointer_from(""));
            }
        }
    }

    /// The rule that demands hybrid signatures of this artifact, if one does.
    pub(crate) fn hybrid_rule(&self) -> Option<String> {
        self.rules.hybrid_rule(self.signed_time.as_deref())
    }

    pub(crate) fn check_expectations(&mut self) {
        let (expect, kind) = (&self.rules.options.expect, self.report.kind);
        if let Some(expected) = expect.kind.filter(|&expected| expected != kind) {
            let message = format!("this is a genuine {kind}, but a {expected} was expected.");
            self.add_to_item(Severity::Error, Code::ExpectationMismatch, "", message);
        }
        for (pointer, expected) in &expect.values {
            let content = self.report.signed_content.as_deref().unwrap_or_default();
            let message = match signed_value(content, &self.report.signed_root, pointer) {
                Some(signed) if signed == *expected => continue,
                Some(_) => "the signed value is not the expected one: this is genuine evidence of something else.",
                None => "a value was expected at this path, but the signed content has none there.",
            };
            self.add_to_item(Severity::Error, Code::ExpectationMismatch, pointer, message);
        }
    }
}

/// Whether the member `name` is exactly this digest, in lowercase hex.
pub(crate) fn states_hash(object: Value<'_>, name: &str, fresh: Digest) -> bool {
    object.text(name).and_then(|stated| Digest::from_hex(&stated)) == Some(fresh)
}

fn hash_fault(object: Value<'_>, name: &str, fresh: Digest) -> Option<String> {
    match object.text(name) {
        _ if states_hash(object, name, fresh) => None,
        Some(_) => Some(format!(
            "`{name}` is not the hash of the content, which is {fresh}. One of them changed after signing."
        )),
        None => Some(format!("`{name}` is missing or not a string. The content's hash is {fresh}.")),
    }
}

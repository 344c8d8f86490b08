//! The checks of evidence inside an artifact whose own signatures have verified.

use crate::check::checker::Checker;
use crate::check::doubts::Doubt;
use crate::check::signature::{Signature, SignatureFault, no_key_for};
use crate::code::Code;
use crate::finding::Severity;
use crate::json::value::Value;

impl Checker<'_> {
    /// Checks an inner signature, made at `time` if it states one.
    pub(crate) fn check_inner_signature(
        &mut self,
        carrier: Value<'_>,
        path: &str,
        message: &str,
        time: Option<Value<'_>>,
    ) -> bool {
        let time = time.and_then(Value::as_str).or_else(|| self.signed_time.clone());
        match Signature::read(carrier) {
            Ok(signature) => {
                let outcome = signature.verify(&self.rules.keys, message, time.as_deref(), self.postponed);
                self.note_inner_signature(&signature.key_id, path, outcome.map(drop))
            }
            Err(failure) => {
                self.error(failure.code, path, failure.message);
                false
            }
        }
    }

    /// Gives whether it verified. A tenant's or an older key may have made it, so lacking its key is only a warning.
    pub(crate) fn note_inner_signature(
        &mut self,
        key_id: &str,
        path: &str,
        outcome: Result<(), SignatureFault>,
    ) -> bool {
        let Err(failure) = outcome else {
            self.inner.verified_key_ids.insert(key_id.to_owned());
            return true;
        };
        if failure.code == Code::UnknownKey {
            self.add(Severity::Warning, failure.code, path, failure.message);
        } else if failure.may_lack_key {
            let finding = self.report.findings.len();
            self.inner.doubts.push(Doubt { key_id: key_id.to_owned(), finding, message_if_false: failure.message });
            let message =
                format!("{} The key supplied without an id does not verify this signature.", no_key_for(key_id));
            self.add(Severity::Warning, Code::UnknownKey, path, message);
        } else {
            self.error(failure.code, path, failure.message);
        }
        false
    }

    /// Ends the checks of inner signatures.
    pub(crate) fn settle_inner_signatures(&mut self) {
        std::mem::take(&mut self.inner).settle(&mut self.report.findings);
    }

    /// Requires two parts of the record to agree, where it has both.
    pub(crate) fn check_agreement(
        &mut self,
        path: &str,
        stated: Option<Value<'_>>,
        source: Option<Value<'_>>,
        source_name: &str,
    ) {
        if stated.zip(source).is_some_and(|(stated, source)| !stated.is_null() && !source.is_null() && stated != source)
        {
            self.error(
                Code::BindingMismatch,
                path,
                format!("this differs from {source_name}, so the two do not belong together."),
            );
        }
    }
}

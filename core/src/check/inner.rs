//! The checks of evidence inside an artifact whose own signatures have verified.

use crate::check::checker::Checker;
use crate::check::signature::Signature;
use crate::code::Code;
use crate::finding::Severity;
use crate::json::value::Value;

impl Checker<'_> {
    /// Checks an inner signature, made at `time` if it states one. A tenant's or an older key may have made it, so
    /// lacking a key other than the record's own is only a warning.
    pub(crate) fn check_inner_signature(
        &mut self,
        carrier: Value<'_>,
        path: &str,
        message: &str,
        time: Option<Value<'_>>,
    ) -> bool {
        let time = time.and_then(Value::as_str).or_else(|| self.signed_time.clone());
        let signature = match Signature::read(carrier) {
            Ok(signature) => signature,
            Err(failure) => {
                self.error(failure.code, path, failure.message);
                return false;
            }
        };
        let Err(failure) = signature.verify(&self.rules.keys, message, time.as_deref()) else { return true };
        if failure.may_lack_key && self.report.signers.iter().all(|signer| signer.key_id != signature.key_id) {
            self.add(Severity::Warning, Code::UnknownKey, path, signature.unknown_key_message());
        } else {
            self.error(failure.code, path, failure.message);
        }
        false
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

//! The crate's feature `state`.

use crate::error::Error;

/// Whether this build can read and save a state. Each way into that code asks, so that the compiler can drop it.
pub(crate) const HAS_STATE: bool = cfg!(feature = "state");

pub(crate) fn needs_state_feature() -> Error {
    Error::InvalidOption("reading or saving a state needs the crate's feature `state`".into())
}

#[cfg(test)]
mod tests {
    use crate::audit::options::AuditOptions;
    use crate::audit::run::verify_audit_chain_offline;
    use crate::trust::keys::Keys;

    #[test]
    fn a_state_is_saved_or_the_audit_is_refused() {
        let options = AuditOptions { save_state: true, ..AuditOptions::default() };
        let saved = verify_audit_chain_offline(&[""], &Keys::default(), &options).map(|report| report.state.is_some());
        assert_eq!(saved, if super::HAS_STATE { Ok(true) } else { Err(super::needs_state_feature()) });
    }
}

//! The signature algorithms.

use crate::names::named_enum;

named_enum! {
    /// A signature algorithm, under the name that it has on the wire.
    #[non_exhaustive]
    pub enum Algorithm {
        /// RFC 8032 Ed25519.
        Ed25519 = "ed25519",
        /// FIPS 204 ML-DSA-65, which Parmana calls `dilithium3`.
        MlDsa65 = "dilithium3",
    }
}

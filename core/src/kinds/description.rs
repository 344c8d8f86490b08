//! All that the rest of the core knows about one kind of evidence. No part has a default, so none can be forgotten.

use crate::check::artifact::Artifact;
use crate::check::checker::Checker;
use crate::finding::Finding;
use crate::json::value::Value;
use crate::kinds::account::Account;
use crate::kinds::facts::Facts;
use crate::kinds::table::Table;
use crate::report::Kind;
use crate::trust::options::Rules;

pub(crate) struct Description {
    pub(crate) kind: Kind,
    /// Its name in a list of the kinds.
    pub(crate) called: &'static str,
    /// Whether an object has the members that make it of this kind.
    pub(crate) fits: fn(Value<'_>) -> bool,
    pub(crate) wrapping: Wrapping,
    /// The tables whose rows are of this kind.
    pub(crate) tables: &'static [Table],
    /// Checks the hash and signatures, and fills in the report.
    pub(crate) check: for<'a> fn(&mut Checker<'a>, &Artifact<'a>),
    pub(crate) has_hybrid_form: bool,
    /// What else may have been signed, where storing an artifact in a database loses something.
    pub(crate) other_readings: fn(&Artifact<'_>) -> Vec<OtherReading>,
    /// A likely cause of a failed hash or signature that is particular to this kind.
    pub(crate) spoiled_by: fn(&Artifact<'_>, &Finding) -> Option<&'static str>,
    /// What an audit keeps of one.
    pub(crate) facts: fn(&Artifact<'_>, &Rules) -> Facts,
    /// What its signed members say of a transaction, for the ledger.
    #[cfg_attr(not(feature = "audit"), expect(dead_code))]
    pub(crate) account: fn(Value<'_>, &Rules) -> Account,
    /// What a valid one leaves open, completing "It does not prove".
    pub(crate) does_not_prove: &'static str,
}

/// Whether the API or a log puts an artifact inside another object, and the pointer to it there.
#[derive(Clone, Copy)]
pub(crate) enum Wrapping {
    Never,
    Sometimes(&'static str),
    /// The wrapper holds the signature.
    Always(&'static str),
}

/// An artifact with something put back that its database lost. It counts only if its signature verifies.
pub(crate) struct OtherReading {
    /// Canonical JSON, to stand in the artifact's place.
    pub(crate) json: String,
    /// What the report says of it.
    pub(crate) note: Option<Finding>,
    /// The artifact's members that were set aside, and so are not signed.
    pub(crate) set_aside: Vec<&'static str>,
}

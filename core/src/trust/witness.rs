//! What was known to exist before a key leaked.

use std::collections::HashSet;
use std::fmt;
use std::sync::Arc;

use crate::crypto::digest::ShortDigest;
use crate::time::Millis;

/// The items that a state saw, on your word that you saved it before a key leaked. `State::to_witness` makes one.
#[derive(Clone)]
pub struct Witness {
    pub(crate) contents: Arc<HashSet<ShortDigest>>,
    /// The time of its newest item or audit. It cannot have been saved before that.
    pub(crate) newest: Millis,
    pub(crate) sha256: String,
}

impl Witness {
    pub(crate) fn saw(&self, content: ShortDigest, leak: Millis) -> bool {
        self.newest < leak && self.contents.contains(&content)
    }
}

impl fmt::Debug for Witness {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Witness").field("sha256", &self.sha256).finish()
    }
}

//! When a key is trusted.

use jiff::Timestamp;

use crate::code::Code;
use crate::time;

/// What all the entries for one key say about it.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Validity {
    pub(super) from: Option<Timestamp>,
    pub(super) until: Option<Timestamp>,
    /// Nothing that it signed stands.
    pub(super) compromised: bool,
    /// What it signed stands only if it is known to have existed before this time.
    pub(super) compromised_from: Option<Timestamp>,
    /// The restriction comes from a list of approvers, not from a trust file.
    pub(super) revoked: bool,
}

impl Validity {
    pub(super) fn tighten(&mut self, other: Self) {
        self.from = self.from.max(other.from);
        self.until = self.until.into_iter().chain(other.until).min();
        self.compromised |= other.compromised;
        self.compromised_from = self.compromised_from.into_iter().chain(other.compromised_from).min();
        self.revoked |= other.revoked;
    }

    /// `None` too if no witness could help.
    pub(super) fn leak(&self) -> Option<Timestamp> {
        self.compromised_from.filter(|_| !self.compromised)
    }

    pub(super) fn admits(&self, time: Timestamp) -> bool {
        self.from.is_none_or(|start| start <= time) && self.until.is_none_or(|end| time < end)
    }

    pub(super) fn objection(&self, signed_time: Option<&str>) -> Option<(Code, &'static str)> {
        if self.compromised {
            let reason = match self.revoked {
                true => "is revoked with no `revokedAt`, so it is trusted at no time",
                false => "is marked compromised in the trust file, so its signatures prove nothing",
            };
            return Some((Code::KeyCompromised, reason));
        }
        if self.compromised_from.is_some() {
            let reason = "may have leaked, and no witness shows that this existed before its `compromisedFrom`";
            return Some((Code::KeyCompromised, reason));
        }
        let reason = match signed_time.and_then(time::parse) {
            Some(time) if self.admits(time) => return None,
            _ if self.revoked => "is revoked, and the signed time is not before its `revokedAt`",
            Some(_) => "is not trusted at the signed time. Check its `validFrom` and `validUntil` in the trust file",
            None => "is trusted only between the dates in the trust file, and the signed time is unreadable",
        };
        Some((Code::KeyOutsideWindow, reason))
    }
}

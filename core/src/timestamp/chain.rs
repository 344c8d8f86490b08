//! The search for a path from an authority's certificate to one that the caller trusts.

use jiff::Timestamp;

use crate::timestamp::certificate::Certificate;
use crate::timestamp::failure::{Failure, invalid, require};

/// Certificates on a path, with both ends.
const MAX_LEVELS: usize = 6;
const MAX_SIGNATURES: usize = 32;

struct Search<'a> {
    trusted: &'a [Certificate],
    /// Those in the token, which are never trusted for being there.
    carried: &'a [Certificate],
    time: Timestamp,
    signatures_checked: usize,
}

/// The trusted certificate that vouched for `signer` at `time`.
pub(super) fn find_root<'a>(
    signer: &'a Certificate,
    carried: &'a [Certificate],
    trusted: &'a [Certificate],
    time: Timestamp,
) -> Result<&'a Certificate, Failure> {
    Search { trusted, carried, time, signatures_checked: 0 }.root_above(signer, &[])
}

impl<'a> Search<'a> {
    fn root_above(&mut self, child: &'a Certificate, below: &[&'a Certificate]) -> Result<&'a Certificate, Failure> {
        if self.trusted.contains(child) {
            return Ok(child);
        }
        let path = [below, &[child]].concat();
        require(path.len() < MAX_LEVELS, "the stamp's chain of certificates is too long")?;
        let is_candidate =
            |issuer: &&Certificate| issuer.body().subject() == child.body().issuer() && !path.contains(issuer);
        let mut first_failure = None;
        for issuer in self.trusted.iter().chain(self.carried).filter(is_candidate) {
            match self.check_step(child, issuer, below.len()).and_then(|()| self.root_above(issuer, &path)) {
                Ok(root) => return Ok(root),
                Err(failure) if self.signatures_checked > MAX_SIGNATURES => return Err(failure),
                Err(failure) => first_failure = first_failure.or(Some(failure)),
            }
        }
        let issuer = child.body().issuer();
        Err(first_failure
            .unwrap_or_else(|| invalid(format!("the stamp rests on {issuer}, which is not among your roots"))))
    }

    fn check_step(&mut self, child: &Certificate, issuer: &Certificate, intermediates: usize) -> Result<(), Failure> {
        self.signatures_checked += 1;
        require(self.signatures_checked <= MAX_SIGNATURES, "the stamp's certificates allow too many chains")?;
        issuer.require_may_issue(self.time, intermediates)?;
        child.require_signed_by(issuer)
    }
}

//! The verification of a whole file, in the shape that bindings need.

use std::ops::ControlFlow;

use crate::binding::calls::with_name;
use crate::error::Error;
use crate::input::named::Input;
use crate::report::Report;
use crate::stream::Reading;
use crate::verifier::Verifier;

/// [`Verifier::verify_all`] for a file that has a name or a timestamp, or that may fail to be read.
pub fn verify_file(verifier: &Verifier, mut file: Input<'_>, stamp: Option<&[u8]>) -> Result<Vec<Report>, Error> {
    if let Some(stamp) = stamp {
        file = file.with_timestamp(stamp, &verifier.rules.options.timestamp_roots)?;
    }
    let (mut reports, mut failure) = (Vec::new(), None);
    let name = Some(file.name.clone()).filter(|name| !name.is_empty());
    verifier.verify_inputs([file], |reading| {
        match reading {
            Reading::Report(report) => reports.push(*report),
            Reading::Empty(_) => {}
            Reading::Unreadable(error) => failure = Some(error),
        }
        ControlFlow::Continue(())
    });
    if reports.is_empty() {
        reports.push(with_name(Report::nothing_verified(), name));
    }
    failure.map_or(Ok(reports), Err)
}

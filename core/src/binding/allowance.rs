//! The limit on the parsed objects of one call, all of which are written as JSON before any is read.

use crate::code::Code;
use crate::error::Error;

/// An error once the JSON `written` so far is more than `max_export_bytes`.
pub fn require_parsed_total(written: usize, max_export_bytes: usize) -> Result<(), Error> {
    if written <= max_export_bytes {
        return Ok(());
    }
    let message = format!(
        "the parsed objects of this call come to more than {max_export_bytes} bytes of JSON. Pass text or bytes, or \
         raise max_export_bytes (maxExportBytes in JavaScript)."
    );
    Err(Error::InvalidJson { cause: Code::LimitExceeded, message })
}

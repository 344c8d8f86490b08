//! Results as finished text. The command's templates lay these out, and the web page gets them as JSON.

mod audit;
mod fault;
mod list;

pub use audit::{AuditView, Chart, FaultGroupView, InputLine, OpenIntentLine, ResolvedIntentLine};
pub use fault::{FaultLine, FindingLine, MAX_SOURCES};
pub use list::List;

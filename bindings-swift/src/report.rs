//! The methods of reports.

use counterfoil::Verdict;

use crate::Result;
use crate::convert::{failure, to_record};
use crate::records::Report;

impl Report {
    pub(crate) fn from_core(core: counterfoil::Report) -> Result<Self> {
        let (printed, failure) = (to_record(&core)?, failure(core.require_valid()));
        Ok(Self { failure, signed_content: core.signed_content, signed_root: core.signed_root, ..printed })
    }
}

#[uniffi::export]
impl Report {
    /// The signed value at a JSON Pointer, as canonical JSON. Absent unless the report is valid and that is signed.
    fn get(&self, pointer: &str) -> Result<Option<String>> {
        let content = self.signed_content.as_deref();
        Ok(content.and_then(|content| counterfoil::binding::signed_value(content, &self.signed_root, pointer)))
    }
}

impl std::fmt::Display for Report {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&self.to_json().unwrap_or_default())
    }
}

macro_rules! report_methods {
    ($($report:ident),*) => {$(
        #[uniffi::export]
        impl $report {
            /// Throws unless the verdict is `valid`.
            fn require_valid(&self) -> Result<()> {
                match self.verdict {
                    Verdict::Valid => Ok(()),
                    _ => Err(counterfoil::Error::NotValid(self.failure.clone().unwrap_or_default())),
                }
            }

            /// The report as the command line prints it with `--json`.
            fn to_json(&self) -> Result<String> {
                $crate::convert::to_json(self)
            }
        }
    )*};
}

pub(crate) use report_methods;

report_methods!(Report);

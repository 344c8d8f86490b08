//! Keys and options loaded once, for evidence of any kind.

use std::ops::ControlFlow;

use crate::crypto::postponed::Postponer;
use crate::error::Error;
use crate::examine::examiner::examine_one;
use crate::input::named::Input;
use crate::limits::Limits;
use crate::parallel;
use crate::report::Report;
use crate::stream::{self, Reading, Taken};
use crate::trust::keys::Keys;
use crate::trust::options::{Expect, Options, Rules};

const ITEMS_PER_JOB: usize = 32;

/// Verifies evidence of any kind, bare, in one of the API's wrappers or as a table row. It is `Send` and `Sync`.
///
/// ```
/// # use counterfoil::*;
/// # let read = |name| std::fs::read(format!("../examples/evidence/{name}")).unwrap();
/// let verifier = Verifier::new(Keys::parse(read("keys.json"))?, Options::default())?;
/// assert_eq!(verifier.verify(read("refusal.json")).kind, Kind::RefusalRecord);
///
/// let reports = verifier.verify_many(&[read("trust-record.json"), read("trust-record-tampered.json")]);
/// assert_eq!([reports[0].verdict, reports[1].verdict], [Verdict::Valid, Verdict::Invalid]);
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Verifier {
    pub(crate) rules: Rules,
}

impl Verifier {
    /// An error if an option cannot be used.
    pub fn new(keys: Keys, options: Options) -> Result<Self, Error> {
        Ok(Self { rules: Rules::new(keys, options)? })
    }

    /// A verifier for one call or a few: the same keys, and these options once `change` has edited a copy of them.
    ///
    /// ```
    /// # use counterfoil::*;
    /// # let read = |name| std::fs::read(format!("../examples/evidence/{name}")).unwrap();
    /// let verifier = Verifier::new(Keys::parse(read("keys.json"))?, Options::default())?;
    /// let shallow = verifier.with_options(|options| options.limits.max_depth = 1)?;
    /// assert_eq!(shallow.verify(read("refusal.json")).findings[0].code, Code::LimitExceeded);
    /// assert!(verifier.verify(read("refusal.json")).valid);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn with_options(&self, change: impl FnOnce(&mut Options)) -> Result<Self, Error> {
        let mut options = self.rules.options.clone();
        change(&mut options);
        Ok(Self { rules: self.rules.with_options(options)? })
    }

    /// A verifier that also expects this. See [`Expect::overlay`].
    pub fn expecting(&self, expect: Expect) -> Result<Self, Error> {
        self.with_options(|options| options.expect.overlay(expect))
    }

    /// The limits that it was made with.
    pub fn limits(&self) -> Limits {
        self.rules.options.limits
    }

    /// Verifies one item, given as the JSON text or bytes received.
    pub fn verify(&self, evidence: impl AsRef<[u8]>) -> Report {
        examine_one(&self.rules, None, evidence.as_ref(), None)
    }

    /// Gives one report for each item, in order, on as many threads as the options allow.
    pub fn verify_many(&self, items: &[impl AsRef<[u8]> + Sync]) -> Vec<Report> {
        let mut reports = Vec::with_capacity(items.len());
        let threads = self.rules.options.threads.min(items.len().div_ceil(ITEMS_PER_JOB));
        let postponer = Postponer::default();
        let work = |items: &[_]| {
            postponer.run(|postponed| {
                let verify = |item| examine_one(&self.rules, postponed, AsRef::as_ref(item), None);
                items.iter().map(verify).collect::<Vec<_>>()
            })
        };
        parallel::map_in_order(threads, items.chunks(ITEMS_PER_JOB), work, |done| {
            reports.extend(done);
            ControlFlow::Continue(())
        });
        reports
    }

    /// Verifies every item in a whole file: JSON Lines, an array, a list of intents or a CSV export.
    ///
    /// The list is never empty, so that "all valid" cannot be true of nothing: a file without items gives one report,
    /// `nothing_verified`.
    pub fn verify_all(&self, file: impl AsRef<[u8]>) -> Vec<Report> {
        let mut reports = Vec::new();
        self.verify_inputs([Input::new("", file.as_ref())], |reading| {
            // Reading from memory cannot fail.
            reports.extend(reading.into_report());
            ControlFlow::Continue(())
        });
        if reports.is_empty() { vec![Report::nothing_verified()] } else { reports }
    }

    /// Streams any number of items through `each`, in order and in bounded memory, until it breaks.
    ///
    /// An input that cannot be read gives one error, and the next input is read.
    pub fn verify_inputs<'a>(
        &self,
        inputs: impl IntoIterator<Item = Input<'a>, IntoIter: Send>,
        mut each: impl FnMut(Reading) -> ControlFlow<()>,
    ) {
        stream::examine_inputs(
            &self.rules,
            inputs.into_iter(),
            |examined| Box::new(examined.report),
            |taken| {
                each(match taken {
                    Taken::Item(report) => Reading::Report(report),
                    Taken::Empty { source, .. } => Reading::Empty(source),
                    Taken::Unreadable(error) => Reading::Unreadable(error),
                })
            },
        );
    }
}

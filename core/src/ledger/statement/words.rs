//! The words of a heading or a status, and what they mean.

use crate::ledger::statement::currency::{Currency, without_camel_case};

/// A status that has one of these words says that no money moved, or none yet.
const UNSETTLED: &str = "\
bounced canceled cancelled declined denied error expired fail failed failure not pending processing queued refused \
rejected returned reversal reversed reverted unpaid unsuccessful void voided";
/// Before `status` or `currency`, these mean the line's own. Others, as in `fee currency`, mean something else's.
const OF_THE_LINE: [&str; 7] = ["amount", "payment", "payout", "refund", "transaction", "transfer", "txn"];
const MAX_HEADING_BYTES: usize = 64;

/// What a column has to do with whether the same money moved, though nobody asked for it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Currency,
    Status,
    /// Such as `Settlement status` or `Dr/Cr`, which only the reader can judge.
    Doubtful,
}

impl Role {
    pub(super) fn of(heading: &str) -> Option<Self> {
        let heading = Some(heading).filter(|it| it.len() <= MAX_HEADING_BYTES)?;
        Self::of_words(&words_of(heading)).or_else(|| Self::of_words(&words_of(&heading.to_lowercase())))
    }

    fn of_words(words: &[String]) -> Option<Self> {
        let words = Vec::from_iter(words.iter().map(String::as_str).filter(|&word| word != "code"));
        let (last, before) = words.split_last()?;
        let is_own = before.iter().all(|word| OF_THE_LINE.contains(word));
        let is_direction =
            [["dr", "cr"], ["debit", "credit"]].iter().any(|pair| pair.iter().all(|word| words.contains(word)));
        match *last {
            "currency" | "ccy" | "cur" | "curr" if is_own => Some(Self::Currency),
            "status" | "state" if is_own => Some(Self::Status),
            "currency" | "ccy" | "status" => Some(Self::Doubtful),
            _ => is_direction.then_some(Self::Doubtful),
        }
    }
}

pub(crate) fn is_unsettled(status: &str) -> bool {
    // A capital may begin a word, as in `paymentFailed`, or not, as in `cANCELLED`.
    let words = [words_of(status), words_of(&status.to_lowercase())].concat();
    words.iter().any(|word| UNSETTLED.split(' ').any(|unsettled| unsettled == word))
}

/// That of a title such as `Account currency: USD`. There, `All` is a filter and not Albania's lek.
pub(super) fn currency_in_title(title: &str) -> Option<Currency> {
    let words = words_of(title);
    let next = words.iter().skip_while(|&word| word != "currency").skip(1).find(|&word| word != "code")?;
    Currency::named(next).filter(|_| next != "all")
}

fn words_of(text: &str) -> Vec<String> {
    let spaced = without_camel_case(text);
    spaced.split(|it: char| !it.is_alphabetic()).filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

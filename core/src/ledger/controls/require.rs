//! The tests that read nothing but the row: `require` and `reperformed`.

use crate::json::string::quoted;
use crate::kinds::account::Account;
use crate::ledger::condition::{Condition, all_hold};
use crate::ledger::controls::shortfall::{Shortfall, values_in};
use crate::ledger::field::Fields;

pub(super) fn require<'a>(conditions: &[Condition], row: &'a Fields<'a>) -> Result<(), Shortfall> {
    if all_hold(conditions, row).map_err(|condition| Shortfall::cannot_tell(condition, row))? {
        return Ok(());
    }
    let broken = conditions.iter().filter(|condition| condition.holds_for(row) == Some(false));
    let (causes, sentences): (Vec<String>, Vec<String>) =
        broken.map(|it| (it.to_string(), format!("{it} does not hold: {}.", values_in(it, row)))).unzip();
    Err(Shortfall::exception(causes.join("\n"), sentences.join(" ")))
}

pub(super) fn reperformed(account: &Account) -> Result<(), Shortfall> {
    match account.reperformed {
        Some(true) => Ok(()),
        Some(false) => {
            let rule = account.deciding_rule.as_deref().map(|it| format!(", by its rule {}", quoted(it)));
            let message = format!("its policy gives another decision{}.", rule.unwrap_or_default());
            Err(Shortfall::exception("differs", message))
        }
        None => Err(Shortfall::untested(
            "not-reperformed",
            "its decision was not made again: the policy that it names was not supplied, or cannot be run exactly.",
        )),
    }
}

//! The story's paragraphs: whether it is genuine, what was asked, decided and answered, and what was not checked.

use crate::audit::fault::Fault;
use crate::finding::Verdict;
use crate::kinds::account::{Account, Approvals, Decision};
use crate::kinds::facts::Stage;
use crate::kinds::intent_state::Resolution;
use crate::ledger::entry::{LedgerEntry, Role};
use crate::ledger::row::Outcome;
use crate::ledger::story::phrases::{details, listed, moment, names, quote};
use crate::ledger::story::problems::causes;

const GATEWAY: &str = "the gateway, the service that allows or refuses what an AI agent asks to do";

pub(crate) fn tell(entry: &LedgerEntry, faults: &[Fault], audit_passed: bool) -> String {
    let verdict = verdict(entry, faults, audit_passed);
    if entry.items.is_empty() {
        return verdict;
    }
    let account = entry.account();
    let approval = approval(&account.approvals).filter(|_| !entry.has_faulty_record());
    let decided =
        [decision(entry, &account), reperformance(&account), approval].into_iter().flatten().collect::<Vec<_>>();
    let paragraphs =
        [verdict, request(entry, &account), decided.join(" "), result(entry, &account), limits(entry, &account)];
    paragraphs.into_iter().filter(|paragraph| !paragraph.is_empty()).collect::<Vec<_>>().join("\n")
}

fn verdict(entry: &LedgerEntry, faults: &[Fault], audit_passed: bool) -> String {
    let causes = causes(faults);
    if entry.verdict == Verdict::Valid {
        let doubt = causes.map(|causes| format!(" But take care: {causes}.")).unwrap_or_default();
        let others = if audit_passed { "" } else { " Other evidence that came with it did not pass its checks." };
        return format!(
            "This evidence is genuine. It was signed with a key that you supplied for {GATEWAY}, and what is told here \
             has not changed since.{doubt}{others}"
        );
    }
    let lead = if entry.verdict == Verdict::Invalid {
        "Do not rely on this evidence"
    } else {
        "This evidence could not be confirmed"
    };
    let causes = causes.unwrap_or_else(|| "it did not pass a check that was asked for".to_owned());
    let rest = match entry.items.is_empty() {
        true => "So nothing can be said of what was asked or done.".to_owned(),
        false => format!("What follows comes only from the parts that bear the genuine signature of {GATEWAY}."),
    };
    format!("{lead}: {causes}. {rest}")
}

fn request(entry: &LedgerEntry, account: &Account) -> String {
    let who = account.caller.as_deref().map_or_else(|| "an unnamed caller".to_owned(), quote);
    let what = account.action.as_deref().map_or_else(|| "an action".to_owned(), quote);
    let aim = account.target.as_deref().map(|target| format!(" on {}", quote(target))).unwrap_or_default();
    let with = match account.parameters.as_deref() {
        Some(parameters) => {
            details(parameters).map(|details| format!(", with {details}.")).unwrap_or_else(|| ".".to_owned())
        }
        None => ". The evidence does not give its details, such as an amount.".to_owned(),
    };
    let when =
        entry.time.and_then(moment).map_or_else(|| "At an unknown time".to_owned(), |moment| format!("On {moment}"));
    format!("{when}, {who} asked for {what}{aim}{with}")
}

fn decision(entry: &LedgerEntry, account: &Account) -> Option<String> {
    let version = account.policy_version.as_deref().map(|it| format!(", version {},", quote(it))).unwrap_or_default();
    let policy = account.policy_name.as_deref().map(|name| format!("policy {}{version}", quote(name)));
    let policy = policy.unwrap_or_else(|| "policy".to_owned());
    let was_authorized = [Role::Intent, Role::Release, Role::Authorization].into_iter().any(|role| entry.has(role));
    let verb = match account.decision {
        Some(Decision::Approved) => "allowed",
        Some(Decision::Rejected) => "refused",
        None if was_authorized => "allowed",
        None => return None,
    };
    let reason = account
        .reason
        .as_deref()
        .map(|reason| format!(" Its reason was {}.", quote(reason.trim_end_matches('.'))))
        .unwrap_or_default();
    let overridden = match &account.overridden_by[..] {
        [] => String::new(),
        people => format!(" The gateway recorded that {} overrode that decision.", names(people)),
    };
    Some(format!("The gateway's {policy} {verb} it.{reason}{overridden}"))
}

fn reperformance(account: &Account) -> Option<String> {
    let rule =
        account.deciding_rule.as_deref().map(|rule| format!(", by its rule {}", quote(rule))).unwrap_or_default();
    Some(match account.reperformed? {
        true => format!("Applied again to the signed facts, the policy gives the same decision{rule}."),
        false => format!("But applied again to the signed facts, the policy gives another decision{rule}."),
    })
}

fn approval(approvals: &Approvals) -> Option<String> {
    let people = Some(names(&approvals.by())).filter(|_| !approvals.given.is_empty())?;
    Some(match approvals.are_verified() {
        true => format!("It was approved by {people}, whose signature is genuine."),
        false => format!("It carries an approval in the name of {people}, whose signature was not checked."),
    })
}

fn result(entry: &LedgerEntry, account: &Account) -> String {
    let answer = account.response.as_deref().and_then(details).map(|it| format!(", with {it}")).unwrap_or_default();
    let answered = |how| format!("The gateway passed it to the other system, which answered that it {how}{answer}.");
    let was_attempted = entry.has(Role::Event(Stage::Began));
    let sentence = match entry.outcome {
        Outcome::Completed if account.was_answered => return answered("succeeded"),
        Outcome::Failed if account.was_answered => return answered("failed"),
        Outcome::Completed => "The gateway recorded it as completed, with no answer from the other system.",
        Outcome::Failed => "The gateway recorded that it failed. The other system may still have acted on it.",
        Outcome::Refused if entry.has(Role::Event(Stage::Completed)) => {
            "Yet the gateway's signed log shows that it ran."
        }
        Outcome::Refused if entry.has(Role::Intent) || entry.has(Role::Release) => {
            "Yet the gateway also signed that it was about to act on it, so it may have run."
        }
        Outcome::Refused if was_attempted => "Yet the gateway's signed log shows an attempt, so it may have run.",
        Outcome::Refused => "Nothing here shows that it ran.",
        Outcome::Unrecorded => {
            "The gateway's signed log shows that it ran, but no valid record here says how it ended."
        }
        Outcome::Open => "Nothing signed says whether it ran. Its status, which is not signed, leaves it open.",
        Outcome::Resolved => match entry.resolution {
            Some(Resolution::Executed) => {
                "Nothing signed says whether it ran. An unsigned note by a person says that it did."
            }
            Some(Resolution::NotExecuted) => {
                "Nothing signed says whether it ran. An unsigned note by a person says that it did not."
            }
            None => {
                "Nothing signed says whether it ran. Its status, which is not signed, says that a person closed it."
            }
        },
        Outcome::Unknown if entry.was_recorded_earlier => "How it ended is recorded in an earlier period's evidence.",
        Outcome::Unknown if entry.has(Role::Event(Stage::Rejected)) => {
            "The gateway's signed log shows an attempt that ended in an error. The action may have run all the same."
        }
        Outcome::Unknown if was_attempted => {
            "The gateway's signed log shows that an attempt began, and not how it ended. The action may have run."
        }
        Outcome::Unknown => "Nothing here says whether it ran, or how it ended.",
    };
    sentence.to_owned()
}

fn limits(entry: &LedgerEntry, account: &Account) -> String {
    let approval = match account.approvals.given.is_empty() {
        true => "whether the policy needed a person's approval",
        false => "whether the policy relied on that approval",
    };
    let limits = [
        Some("whether the facts given to the policy were true"),
        account.was_answered.then_some("whether the other system did what it reported"),
        (account.approvals.lack_policy && entry.outcome != Outcome::Refused).then_some(approval),
        Some("whether anyone misused a signing key"),
    ];
    format!("Not checked: {}.", listed(&limits.into_iter().flatten().map(String::from).collect::<Vec<_>>()))
}

//! The last step of every answer: no hidden characters, and advice in terms of the page and not of the command line.
//! What the page saves keeps the command's words.

use counterfoil::plain_text::visible;
use serde_json::Value;

/// The members of an answer that hold messages. Any other may be text from the evidence, which must stay as it is.
const MESSAGES: [&str; 5] = ["message", "lines", "notes", "remarks", "problem"];

/// A test requires that each flag in a message of the core is within one of these.
const PHRASES: [(&str, &str); 19] = [
    ("give the time with --hybrid-required-from", "the command line can be told since when"),
    ("as an approver's key (--approver-key), under", "in the box Approvers' keys, in More inputs and rules, with"),
    ("use --accept-starts", "accept the missing starts"),
    ("give --scale ", "type the factor under Multiply by: "),
    ("so try --on ", "so try pairing "),
    ("--scale names", "Multiply by was filled in for"),
    ("Give that with --timezone", "Give that under Time zone, in How to read the statement"),
    ("as --only asks", "as Only lines with asks"),
    ("out with --only", "out under Only lines with, in How to read the statement"),
    ("with --encoding", "under Encoding, in How to read the statement"),
    ("Give --date-order dmy or mdy", "Choose the Order of dates, in How to read the statement"),
    ("as --date-order or", "as Order of dates or"),
    ("with the keys (--key)", "under Public keys"),
    ("with the policies (--policies)", "under Policies, in More inputs and rules"),
    ("or use --csv or --json", "or save the result as JSON"),
    ("`psql --csv`", "a database's own CSV"),
    (" If psql printed it, use -At to leave out headings.", ""),
    ("Check it with `counterfoil export verify` or `verify_export_offline`", "Review it by itself"),
    (" An orchestration export is checked by `counterfoil export verify`, which has a limit of its own.", ""),
];

pub fn of_message(message: &str) -> String {
    PHRASES.iter().fold(visible(message), |message, (phrase, in_page)| message.replace(phrase, in_page))
}

pub fn apply_to(answer: &mut Value) {
    reword(answer, false);
}

fn reword(value: &mut Value, is_message: bool) {
    match value {
        Value::String(text) => *text = if is_message { of_message(text) } else { visible(text) },
        Value::Array(elements) => elements.iter_mut().for_each(|element| reword(element, is_message)),
        Value::Object(members) => {
            members.iter_mut().for_each(|(name, it)| reword(it, is_message || MESSAGES.contains(&name.as_str())));
        }
        _ => {}
    }
}

//! What an item that is not evidence looks like, and what to do about it. This changes messages, never a verdict.

use crate::code::Code;
use crate::finding::Finding;
use crate::json::value::Value;
use crate::kinds::registry::{descriptions, tables};

/// Columns of the tables over which a Trust Record is spread.
const RECORD_COLUMNS: [&str; 5] =
    ["transaction_json", "execution_json", "receipt_json", "verification_json", "override_json"];
const RECORD_ROW: &str = "It looks like a row of the tables that a Trust Record is spread over, and no one row is signed. \
                          Export whole records with `counterfoil collect-script`.";
const DUMP: &str = "It looks like the output of pg_dump, which is not read. \
                    Restore it to a database, and export from there with `counterfoil collect-script`.";
const IN_A_STRING: &str =
    "It holds JSON inside a string, as when it is encoded twice or logged. Extract that text first, as `jq -r` does.";
/// Only so much of a text is searched for signs.
const SEARCHED_BYTES: usize = 16 << 10;

/// The fault of JSON that has no known shape.
pub(super) fn unknown_format(item: Value<'_>) -> Finding {
    let values = || item.members().map(|(_, value)| value);
    let is_row = |value: Value<'_>| tables().any(|(_, table)| table.fits(value));
    let is_evidence = |value: Value<'_>| is_row(value) || descriptions().any(|kind| (kind.fits)(value));
    let cause = if item.is_array() {
        "It is an array: verify its elements, or pass it to `verify_all`."
    } else if holds_json(item) {
        IN_A_STRING
    } else if !item.is_object() {
        "Evidence is a JSON object."
    } else if item.get("error").is_some() {
        "It looks like an error answer that was saved in place of the record. Fetch the record again."
    } else if item.get("keys").is_some()
        || values().any(|value| value.as_str().is_some_and(|t| t.contains("PUBLIC KEY")))
    {
        "It looks like a file of keys, which belongs with the keys and not with the evidence."
    } else if RECORD_COLUMNS.iter().any(|column| item.get(column).is_some()) {
        RECORD_ROW
    } else if values().any(holds_json) {
        IN_A_STRING
    } else if values().any(|value| value.elements().next().is_some_and(is_row)) {
        "It holds a table's rows. They are read from a file that has them in its first member, or by `verify_all`."
    } else if values().any(|value| is_evidence(value) || value.elements().next().is_some_and(is_evidence)) {
        "It has evidence inside one of its members, in a wrapper that is not the API's. Extract that member first."
    } else {
        let kinds: Vec<&str> = descriptions().map(|description| description.called).collect();
        &format!("It lacks the members of a {} or table row.", kinds.join(", "))
    };
    Finding::error(Code::UnknownFormat, "", format!("this is not evidence of a known kind. {cause}"))
}

fn holds_json(value: Value<'_>) -> bool {
    value.as_str().is_some_and(|text| text.contains("{\"") || text.contains("{\n"))
}

/// Adds the likely cause to the fault of bytes that could not be parsed.
pub(super) fn explain_unparsed(mut fault: Finding, bytes: &[u8]) -> Finding {
    let text = String::from_utf8_lossy(&bytes[..bytes.len().min(SEARCHED_BYTES)]);
    let cause = match fault.code {
        Code::LimitExceeded => return explain_limit(fault),
        _ => cause_in_text(text.trim_start()),
    };
    if let Some(cause) = cause {
        fault.message = format!("the item is not JSON. {cause}");
    } else if !text.trim_start().starts_with(['{', '[']) && !text.trim().is_empty() {
        fault.message +=
            " Nor is it a CSV export with a header row. If psql printed it, use -At to leave out headings.";
    }
    fault
}

pub(super) fn explain_limit(mut fault: Finding) -> Finding {
    if fault.message.contains("larger than") {
        fault.message +=
            " An orchestration export is checked by `counterfoil export verify`, which has a limit of its own.";
    }
    fault
}

fn cause_in_text(text: &str) -> Option<&'static str> {
    let first_line = text.lines().next().filter(|line| !line.starts_with(['{', '[']))?;
    let is_sql =
        |line: &str| line.starts_with("INSERT INTO ") || line.starts_with("COPY ") && line.ends_with("FROM stdin;");
    let is_delimited = |line: &str| [',', ';', '\t'].iter().any(|&delimiter| line.matches(delimiter).count() >= 3);
    let before_json = first_line.split_once("{\"").map(|(before, _)| before);
    if text.starts_with("PGDMP") || text.contains("PostgreSQL database") || text.lines().any(is_sql) {
        Some(DUMP)
    } else if RECORD_COLUMNS.iter().any(|column| first_line.contains(column)) {
        Some(RECORD_ROW)
    } else if first_line.starts_with("\"{") && first_line.contains("\\\"") {
        Some(IN_A_STRING)
    } else if is_delimited(before_json.unwrap_or(first_line)) && text.contains("keyId") {
        Some("It looks like CSV with no header row, so its columns are unknown. Export it again with a header.")
    } else if before_json.is_some() {
        Some("It has a prefix before its JSON, as a log line does. Remove each line's prefix, up to the first brace.")
    } else {
        None
    }
}

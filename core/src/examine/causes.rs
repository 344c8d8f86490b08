//! What an item that is not evidence looks like, and what to do about it. This changes messages, never a verdict.

use crate::code::Code;
use crate::examine::likeness::{is_evidence, is_row};
use crate::finding::Finding;
use crate::input::binary::BinaryFormat::{self, Gzip, OtherPacking, Tar, Zip, Zstandard};
use crate::json::value::Value;
use crate::kinds::registry::descriptions;
use crate::trust::keys::Keys;
use crate::trust::recognise::is_key_json;

/// Columns of the tables over which a Trust Record is spread.
const RECORD_COLUMNS: [&str; 5] =
    ["transaction_json", "execution_json", "receipt_json", "verification_json", "override_json"];
const RECORD_ROW: &str = "It looks like a row of the tables that a Trust Record is spread over, and no one row is signed. \
                          Export whole records with `counterfoil collect-script`.";
const DUMP: &str = "It looks like the output of pg_dump, which is not read. \
                    Restore it to a database, and export from there with `counterfoil collect-script`.";
const IN_A_STRING: &str =
    "It holds JSON inside a string, as when it is encoded twice or logged. Extract that text first, as `jq -r` does.";
const PREFIX: &str =
    "It has a prefix before its JSON, as a log line does. Remove each line's prefix, up to the first brace.";
const KEYS: &str = "It looks like a file of keys, which belongs with the keys (--key) and not with the evidence.";
const POLICY: &str = "It looks like a file of policies, which belongs with the policies (--policies).";
const PACKED: &str = "It is an archive or is compressed. Unpack it, or give it to the command or the page as a file.";
/// Only so much of a text is searched for signs.
const SEARCHED_BYTES: usize = 16 << 10;

/// The fault of JSON that has no known shape.
pub(super) fn unknown_format(item: Value<'_>) -> Finding {
    let values = || item.members().map(|(_, value)| value);
    let cause = if item.is_array() {
        "It is an array: verify its elements, or pass it to `verify_all`."
    } else if holds_json(item) {
        IN_A_STRING
    } else if !item.is_object() {
        "Evidence is a JSON object."
    } else if let Some(cause) = known_and_not_verified(item) {
        cause
    } else if item.present("error").is_some() {
        "It looks like an error answer that was saved in place of the record. Fetch the record again."
    } else if item.get("keys").is_some()
        || is_key_json(item)
        || values().any(|value| value.as_str().is_some_and(|t| t.contains("PUBLIC KEY")))
    {
        KEYS
    } else if item.get("policy_name").is_some() && item.get("content_json").is_some() {
        POLICY
    } else if item.all_members().any(|(name, _)| name.is_in(&RECORD_COLUMNS)) {
        RECORD_ROW
    } else if values().any(holds_json) {
        IN_A_STRING
    } else if values().any(|value| value.elements().next().is_some_and(is_row)) {
        "It holds a table's rows. They are read from a file that has them in its first member, or by `verify_all`."
    } else if values().any(|value| is_evidence(value) || value.elements().next().is_some_and(is_evidence)) {
        "It has evidence inside one of its members, in a wrapper that is not the API's. Extract that member first."
    } else if item.all_members().any(|(_, value)| holds_json(value)) {
        IN_A_STRING
    } else {
        let kinds: Vec<&str> = descriptions().map(|description| description.called).collect();
        &format!("It lacks the members of a {} or table row.", kinds.join(", "))
    };
    Finding::error(Code::UnknownFormat, "", format!("this is not evidence of a known kind. {cause}"))
}

/// Things of Parmana's that cannot be verified, and why.
fn known_and_not_verified(item: Value<'_>) -> Option<&'static str> {
    let has_all = |object: Value<'_>, names: &[&str]| names.iter().all(|name| object.get(name).is_some());
    if has_all(item.pointer("/records/0").unwrap_or(item), &["recordId", "policyHash", "prevHash", "hash"]) {
        Some("It is policy-v2 evidence, which nobody signs, so it cannot be verified.")
    } else if has_all(item, &["decisionId", "partnerId", "audience", "signature"]) {
        Some("It is an inbound decision, which a partner signs in a form that is not public, so it cannot be verified.")
    } else if item.pointer("/payload/pendingPolicyChangeId").is_some() {
        Some(
            "It is a step-up authorization, which the reviewer of a policy change signs and Parmana \
             does not keep, so it is not verified.",
        )
    } else {
        None
    }
}

fn holds_json(value: Value<'_>) -> bool {
    value.as_str().is_some_and(|text| text.contains("{\"") || text.contains("{\n"))
}

/// Adds the likely cause to the fault of bytes that could not be parsed.
pub(super) fn explain_unparsed(mut fault: Finding, bytes: &[u8]) -> Finding {
    let start = &bytes[..bytes.len().min(SEARCHED_BYTES)];
    let text = String::from_utf8_lossy(start);
    let cause = match fault.code {
        Code::LimitExceeded => return explain_limit(fault),
        _ if matches!(BinaryFormat::of(start), Some(Gzip | Zstandard | Zip | Tar | OtherPacking(_))) => Some(PACKED),
        _ if Keys::is_key_file(start) => Some(KEYS),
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

/// Adds the likely cause to the fault of a row that could not be rebuilt.
pub(super) fn explain_row(mut fault: Finding, row: Value<'_>) -> Finding {
    if row.string_at(&fault.path).is_some_and(|cell| cell.starts_with(' ')) {
        fault.message += " The cell starts with a space: export the table with none after its delimiters.";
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
    let first_line = text.lines().next()?;
    if first_line.starts_with(['{', '[']) {
        let has_tag = first_line.starts_with('[') && split_before_json(first_line)?.0.contains(']');
        return has_tag.then_some(PREFIX);
    }
    let is_sql =
        |line: &str| line.starts_with("INSERT INTO ") || line.starts_with("COPY ") && line.ends_with("FROM stdin;");
    if text.starts_with("PGDMP") || text.contains("PostgreSQL database") || text.lines().any(is_sql) {
        Some(DUMP)
    } else if RECORD_COLUMNS.iter().any(|column| first_line.contains(column)) {
        Some(RECORD_ROW)
    } else if first_line.starts_with("\"{") && first_line.contains("\\\"") {
        Some(IN_A_STRING)
    } else if is_table_row(first_line) && text.contains("keyId") {
        Some("It looks like CSV with no header row, so its columns are unknown. Export it again with a header.")
    } else if split_before_json(first_line).is_some() {
        Some(PREFIX)
    } else if text.contains("\"{\"\"") {
        Some(
            "It looks like CSV with JSON inside a string, under a header of no known table. Extract that column first.",
        )
    } else {
        None
    }
}

/// The line before and from its first brace, if that opens an object.
fn split_before_json(line: &str) -> Option<(&str, &str)> {
    let (before, json) = line.split_at(line.find('{')?);
    matches!(json[1..].trim_start().chars().next(), None | Some('"')).then_some((before, json))
}

/// A log line's prefix may have delimiters too. Its JSON is unquoted, ends the line, and has the signature inside it.
fn is_table_row(line: &str) -> bool {
    let (before, json) = split_before_json(line).unwrap_or((line, ""));
    let is_logged = !json.starts_with("{\"\"") && !json.contains('\t') && json.matches('{').count() > 1;
    !is_logged && [',', ';', '\t'].iter().any(|&delimiter| before.matches(delimiter).count() >= 3)
}

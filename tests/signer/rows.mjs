// Artifacts as rows of the gateway's tables, and rows as psql prints them.
import { later } from "./source.mjs";

/** @import { JsonObject } from "./canonical.mjs" */

const CHAIN_COLUMNS = "previous_chain_hash chain_position chain_hash signature_json inserted_at";
const COLUMNS = {
  records: `trust_record_id business_transaction_id trust_record_hash transaction_json created_at updated_at
    authorization_json schema_version signatures_json signature_json evidence_anchor_json`,
  intents: `intent_id business_transaction_id decision_id authorization_id policy_name policy_version
    policy_content_hash signals_hash business_transaction_hash action target submitted_by granted_capability created_at
    intent_hash signature_json state released_at released_context_json finalized_at finalization_mode trust_record_id
    failure_reason resolution resolution_note resolved_at resolved_by`,
  refusals: `refusal_record_id business_transaction_id decision_json evaluated_intent_json binding_violations_json
    submitted_by refusal_record_hash signature_json created_at policy_content_hash`,
  callerEvents: `id type occurred_at route caller_id reason capability principal_id severity business_transaction_id
    ${CHAIN_COLUMNS}`,
  executionEvents: `id type occurred_at connector_id authorization_id session_id action reason credential_id gateway_id
    business_transaction_id ${CHAIN_COLUMNS}`,
  approvals: `policy_change_approval_record_id pending_policy_change_id policy_name policy_version proposed_by
    approved_by proposed_at approved_at content_hash_before content_hash_after signature_json previous_record_hash
    approval_sequence`,
};

/** @param {string} column */
const memberOf = (column) => column.replace(/_json$/, "").replace(/_(.)/g, (_, letter) => letter.toUpperCase());

/**
 * @param {keyof typeof COLUMNS} table
 * @param {JsonObject[]} items oldest first; intents as `{intent, status}`, and events as links or `{event, signature}`
 * @returns {JsonObject[]} column to value, with `null` for SQL NULL
 */
export function toRows(table, items) {
  const columns = COLUMNS[table].split(/\s+/);
  return items.map((item, index) => {
    // The database sets `inserted_at` itself, to the microsecond.
    const insertedAt = item.event && later(item.event.occurredAt, 3).replace("Z", "417Z");
    const serial = { id: index + 1, approvalSequence: index + 1, insertedAt };
    const members = { ...serial, ...item, ...item.event, ...item.intent, ...item.status };
    return Object.fromEntries(columns.map((column) => [column, members[memberOf(column)] ?? null]));
  });
}

/**
 * @param {string} time in UTC
 * @param {number} zone the session's offset, in minutes
 * @returns {string} ISO 8601 without the fraction's trailing zeros
 */
function localTime(time, zone) {
  const seconds = later(time, zone * 60_000).slice(0, 19);
  const fraction = time.slice(19).replace(/\.?0*Z$/, "");
  const offset = new Date(Math.abs(zone) * 60_000).toISOString().slice(11, 16);
  return `${seconds}${fraction}${zone < 0 ? "-" : "+"}${offset}`;
}

/** @param {number} number PostgreSQL prints no exponent */
function spelledOut(number) {
  const [, sign, first, rest = "", exponent] = /^(-?)(\d)(?:\.(\d+))?e(.+)$/.exec(String(number)) ?? [];
  if (exponent === undefined) return String(number);
  const [digits, power] = [first + rest, Number(exponent)];
  return sign + (power > 0 ? digits.padEnd(power + 1, "0") : `0.${"0".repeat(-power - 1)}${digits}`);
}

/**
 * @param {any} value
 * @returns {string} the text of a jsonb value, whose keys go by length and then by bytes
 */
function jsonb(value) {
  if (typeof value === "number") return spelledOut(value);
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(jsonb).join(", ")}]`;
  const names = Object.keys(value).map((name) => Buffer.from(name));
  names.sort((left, right) => left.length - right.length || left.compare(right));
  return `{${names.map((name) => `${JSON.stringify(String(name))}: ${jsonb(value[String(name)])}`).join(", ")}}`;
}

/**
 * @param {JsonObject} row
 * @param {number} [zone] the session's offset from UTC, in minutes
 * @returns {string} what `row_to_json` gives
 */
export function rowToJson(row, zone = 0) {
  const members = Object.entries(row).map(([column, value]) => {
    return `"${column}":${jsonb(column.endsWith("_at") && value !== null ? localTime(value, zone) : value)}`;
  });
  return `{${members.join(",")}}`;
}

/**
 * @param {JsonObject[]} rows
 * @param {number} [zone]
 * @returns {string} `row_to_json` of each row, one a line
 */
export function rowLines(rows, zone = 0) {
  return rows.map((row) => `${rowToJson(row, zone)}\n`).join("");
}

/**
 * @param {JsonObject[]} rows
 * @param {number} [zone]
 * @returns {string} what `json_agg` gives
 */
export function jsonAgg(rows, zone = 0) {
  return `[${rows.map((row) => rowToJson(row, zone)).join(", \n ")}]\n`;
}

/**
 * @param {string} column
 * @param {any} value
 * @param {number} zone
 */
function csvField(column, value, zone) {
  if (value === null) return "";
  if (column.endsWith("_at")) return localTime(value, zone).replace("T", " ").replace(/:00$/, "");
  const text = column.endsWith("_json") ? jsonb(value) : String(value);
  // The quotes are all that tells an empty text from NULL.
  return /^$|[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/**
 * @param {JsonObject[]} rows
 * @param {number} [zone]
 * @returns {string} what `\copy ... csv header` writes
 */
export function csv(rows, zone = 0) {
  const columns = Object.keys(rows[0]);
  const lines = rows.map((row) => columns.map((column) => csvField(column, row[column], zone)));
  return [columns, ...lines].map((fields) => `${fields.join(",")}\n`).join("");
}

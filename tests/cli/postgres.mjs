// A scratch PostgreSQL cluster on a Unix socket, with the gateway's tables in each of their schemas.
import assert from "node:assert/strict";
import { toRows } from "../signer/rows.mjs";
import { scratch } from "./support.mjs";

const cluster = scratch();
// Debian keeps the server's programs off the PATH.
export const initdb = cluster
  .shell("command -v initdb || ls /usr/lib/postgresql/*/bin/initdb | tail -n 1")
  .stdout.trim();
const isRoot = process.getuid() === 0;
const server = (line) => `${isRoot ? "runuser -u postgres --" : ""} ${initdb.replace(/initdb$/, "")}${line}`;
const connection = { PGHOST: cluster.folder, PGPORT: "5432", PGUSER: "admin" };

function succeed(line, options) {
  const { status, stderr } = cluster.shell(line, { env: connection, ...options });
  assert.equal(status, 0, `${line}\n${stderr}`);
}

export const sql = (database, input) => succeed(`psql -d ${database} -X -v ON_ERROR_STOP=1`, { input });

export function start() {
  if (isRoot) succeed("chown postgres .");
  succeed(server("initdb --no-sync -A trust -U admin -E UTF8 --locale C -D data"));
  succeed(server(`pg_ctl -D data -l log -w -o "-c listen_addresses= -c fsync=off -k ${cluster.folder}" start`));
  sql("postgres", "create role reader login in role pg_read_all_data;");
  sql("postgres", "create role auditor login bypassrls in role pg_read_all_data;");
}

export const stop = () => cluster.shell(server("pg_ctl -D data -m immediate stop"));

/** The environment in which the manual's commands reach a database. */
export const envOf = (database, role = "auditor") => ({
  ...connection,
  PGUSER: role,
  DATABASE_URL: `dbname=${database}`,
});

/** What turns the tables of `createDatabase`, which have every column there ever was, into each schema. */
export const SCHEMAS = {
  august: `alter table execution_trust_records
      drop authorization_json, drop schema_version, drop signatures_json, drop evidence_anchor_json;
    alter table policy_change_approval_records drop previous_record_hash, drop approval_sequence;
    drop table execution_intents;`,
  october: "alter table execution_trust_records drop evidence_anchor_json;",
  december: "alter table execution_trust_records drop signature_json; drop table overrides;",
};

const CHILD_TABLES = {
  executions: "created_at",
  overrides: "created_at",
  verifications: "verified_at",
  receipts: "issued_at",
};

function childRows(records, table) {
  const rowsOf = (record) =>
    (record[table] ?? []).map((child, seq) => ({
      business_transaction_id: record.businessTransactionId,
      [`${table.slice(0, -1)}_json`]: child,
      [CHILD_TABLES[table]]: child.verifiedAt ?? child.issuedAt ?? record.createdAt,
      seq,
    }));
  // Stored out of order, so that only the query's own order can give what was signed.
  return records.flatMap(rowsOf).reverse();
}

function typeOf(column) {
  if (/^(id|seq|schema_version)$|_position$|_sequence$/.test(column)) return "bigint";
  return { _at: "timestamptz", _json: "jsonb" }[column.slice(column.lastIndexOf("_"))] ?? "text";
}

function createTable(table, columns) {
  return `create table ${table} (${columns.map((column) => `${column} ${typeOf(column)}`)});
    alter table ${table} enable row level security;`;
}

function insert([table, rows]) {
  return `insert into ${table} select * from jsonb_populate_recordset(null::${table}, $rows$${JSON.stringify(rows)}$rows$);`;
}

/** Makes a database that holds a day's evidence and its `policies`, under row-level security with no read policy. */
export function createDatabase(name, schema, day) {
  const tables = {
    execution_trust_records: toRows("records", day.records),
    execution_intents: toRows("intents", day.intents),
    refusal_records: toRows("refusals", day.refusals),
    caller_audit_events: toRows("callerEvents", day.callerEvents),
    execution_audit_events: toRows("executionEvents", day.executionEvents),
    policy_change_approval_records: toRows("approvals", day.approvals),
    policies: day.policies.map((policy) => ({
      policy_name: policy.policyId,
      policy_version: policy.policyVersion,
      content_json: policy,
    })),
  };
  const statements = Object.entries(tables).map(([table, rows]) => createTable(table, Object.keys(rows[0])));
  for (const [table, time] of Object.entries(CHILD_TABLES)) {
    statements.push(createTable(table, ["business_transaction_id", `${table.slice(0, -1)}_json`, time, "seq"]));
    tables[table] = childRows(day.records, table);
  }
  sql("postgres", `create database ${name}`);
  sql(name, [...statements, ...Object.entries(tables).map(insert), SCHEMAS[schema]].join("\n"));
}

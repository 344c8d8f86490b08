// Runs the manual's export commands against a scratch PostgreSQL cluster on a Unix socket.
import assert from "node:assert/strict";
import { test } from "node:test";
import { buildDay, buildRefusal, callerEvent, signEvent } from "../signer/artifacts.mjs";
import { toRows } from "../signer/rows.mjs";
import { Source } from "../signer/source.mjs";
import { blocksOf, key, scratch, unless } from "./support.mjs";

const { shell, json, folder, write } = scratch();
// Debian keeps the server's programs off the PATH.
const initdb = shell("command -v initdb || ls /usr/lib/postgresql/*/bin/initdb | tail -n 1").stdout.trim();

const source = new Source("postgres");
const day = buildDay(
  source,
  key,
  ["FINALIZED", "refused", "unauthenticated", "RESOLVED", "RELEASED"].map((ends) => ({ ends })),
);
const awkward = ["", 'a "quoted", \\back\\slash\nline\r\né 😀', "\\N", "NULL"];
day.callerEvents.push(...awkward.map((reason) => signEvent(callerEvent(source, "rejected", { reason }), key)));
day.refusals.push(...[1e21, 1e-7, 0.1].map((amount) => buildRefusal(source, key, { amount, target: awkward[1] })));
const TABLES = {
  execution_intents: toRows("intents", day.intents),
  refusal_records: toRows("refusals", day.refusals),
  caller_audit_events: toRows("callerEvents", day.callerEvents),
  execution_audit_events: toRows("executionEvents", day.executionEvents),
  policy_change_approval_records: toRows("approvals", day.approvals),
};
const rowCount = Object.values(TABLES).flat().length;

function typeOf(column) {
  if (/^id$|_position$|_sequence$/.test(column)) return "bigint";
  return { _at: "timestamptz", _json: "jsonb" }[column.slice(column.lastIndexOf("_"))] ?? "text";
}

function createAndFill([table, rows]) {
  const columns = Object.keys(rows[0]).map((column) => `${column} ${typeOf(column)}`);
  return `create table ${table} (${columns});
    insert into ${table} select * from jsonb_populate_recordset(null::${table}, $rows$${JSON.stringify(rows)}$rows$);`;
}

test("every export command in the manual gives rows that audit", { skip: unless(initdb, "PostgreSQL") }, (context) => {
  const isRoot = process.getuid() === 0;
  const server = (line) => `${isRoot ? "runuser -u postgres --" : ""} ${initdb.replace(/initdb$/, "")}${line}`;
  const env = { PGHOST: folder, PGPORT: "5432", PGUSER: "auditor", DATABASE_URL: "dbname=postgres" };
  const succeed = (line, more) => {
    const { status, stderr } = shell(line, { env: { ...env, ...more } });
    assert.equal(status, 0, `${line}\n${stderr}`);
  };
  if (isRoot) succeed("chown postgres .");
  succeed(server("initdb --no-sync -A trust -U auditor -E UTF8 --locale C -D data"));
  context.after(() => shell(server("pg_ctl -D data -m immediate stop")));
  succeed(server(`pg_ctl -D data -l log -w -o "-c listen_addresses= -k ${folder}" start`), {});
  write("tables.sql", Object.entries(TABLES).map(createAndFill).join("\n"));
  succeed('psql "$DATABASE_URL" -X -v ON_ERROR_STOP=1 -f tables.sql');

  const commands = blocksOf("docs/tables.md").filter(({ language }) => language === "sh");
  assert.equal(commands.length, 3);
  for (const { text } of commands) {
    for (const PGTZ of ["UTC", "Asia/Kolkata", "America/St_Johns"]) {
      succeed(`rm -rf evidence\n${text}`, { PGTZ });
      const [report] = json("audit evidence").printed;
      assert.deepEqual(
        report.counts,
        { valid: rowCount, invalid: 0, unverifiable: 0 },
        `${text}${report.findings[0].message}`,
      );
      assert.deepEqual([report.valid, report.openIntents.length, report.resolvedIntents.length], [true, 1, 1]);
    }
  }

  succeed(
    `psql "$DATABASE_URL" -X -c "update caller_audit_events set reason = null where reason = ''"\n${commands[0].text}`,
  );
  assert.equal(json("audit evidence/caller_audit_events.csv").printed[0].counts.invalid, 1);
  succeed(`psql "$DATABASE_URL" -X -c "alter table refusal_records drop created_at"\n${commands[0].text}`);
  assert.match(json("verify evidence/refusal_records.csv").printed[0].errors[0], /lacks the column created_at/);
});

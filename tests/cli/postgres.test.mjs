// Runs the script of `collect-script`, by the manual's commands, against a real PostgreSQL.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import {
  buildDay,
  buildRefusal,
  buildTrustRecord,
  callerEvent,
  POLICIES,
  sealRecord,
  signEvent,
} from "../signer/artifacts.mjs";
import { omit } from "../signer/canonical.mjs";
import { later, Source } from "../signer/source.mjs";
import { createDatabase, envOf, initdb, sql, start, stop } from "./postgres.mjs";
import { blocksOf, checkout, codesOf, key, scratch, unless } from "./support.mjs";

const source = new Source("postgres");
const endings = ["ERRORED", "FINALIZED", "refused", "unauthenticated", "RESOLVED", "FINALIZED", "FINALIZED"];
const day = buildDay(
  source,
  key,
  endings.map((ends) => ({ ends })),
);
const awkward = ["", 'a "quoted", \\back\\slash\nline\r\né 😀 \u0001\u0002', "\\N", "NULL", "\\."];
day.callerEvents.push(...awkward.map((reason) => signEvent(callerEvent(source, "rejected", { reason }), key)));
day.refusals.push(...[1e21, 1e-7, 0.1].map((amount) => buildRefusal(source, key, { amount, target: awkward[1] })));
const itemCount = Object.values(day).flat().length;
day.policies = Object.values(POLICIES);

const caseFile = (name) => readFileSync(join(checkout, "tests/cases", name), "utf8");
const [wholeExport, periodExport] = blocksOf("docs/tables.md").filter(({ language }) => language === "sh");
const PSQL = 'psql "$DATABASE_URL" -f collect.sql';

/** A new folder with the script in it. */
function workplace(database, role) {
  const place = scratch({ "keys.json": caseFile("keys/keys.json") });
  const run = (line, env) => place.shell(line, { env: { ...envOf(database, role), PSQLRC: "psqlrc", ...env } });
  const succeed = (line, env) => {
    const result = run(line, env);
    assert.equal(result.status, 0, `${line}\n${result.stdout}${result.stderr}`);
    return result;
  };
  succeed("counterfoil collect-script > collect.sql");
  const linesOf = (text) => text.split("\n").filter(Boolean);
  const rows = (table) => linesOf(place.read(`evidence/${table}.jsonl`)).map((line) => JSON.parse(line));
  return { ...place, run, succeed, rows };
}

function assertNothingPasses(place) {
  assert.deepEqual(["evidence", "policies.jsonl"].map(place.path).filter(existsSync), []);
  assert.equal(place.json("audit evidence.unfinished").status, 1);
}

/** A record as that generation's server stored it. */
function recordOf(generation, changes = {}, absent = []) {
  // Generation B is always hybrid, and only Node 24 signs with ML-DSA.
  if (generation === "B") return JSON.parse(caseFile("records/generation-b.json"));
  const body = omit(buildTrustRecord(source, [key]), [...absent, "receipts"]);
  return sealRecord({ ...body, receipts: [], ...changes }, [key], generation);
}

/** Exports these records from a schema, and gives for each whether it is valid and whether it had to be restored. */
function collectRecords(name, schema, records) {
  createDatabase(name, schema, { ...day, records });
  const place = workplace(name);
  const { stderr } = place.succeed(PSQL);
  // Only the record of generation B is hybrid.
  const { printed } = place.json(
    "verify evidence/trust_records.jsonl --key keys.json --hybrid-required-from 2100-01-01",
  );
  const lines = place.rows("trust_records");
  const positionOf = (record) => lines.findIndex((line) => line.trustRecord.trustRecordId === record.trustRecordId);
  const outcomes = records.map((record) => {
    const report = printed[positionOf(record)];
    if (!report.valid) return "not valid";
    return codesOf(report, "note").includes("record_restored") ? "restored" : "valid";
  });
  return { outcomes, stderr, lines: records.map((record) => lines[positionOf(record)]) };
}

describe("collect-script", { skip: unless(initdb, "PostgreSQL") }, () => {
  before(() => {
    start();
    createDatabase("current", "december", day);
  });
  after(stop);

  test("the manual's commands export every trail and the policies, and the audit passes", () => {
    const place = workplace("current");
    place.succeed(wholeExport.text);
    const [report] = place.json("audit evidence --policies policies.jsonl --complete").printed;
    assert.deepEqual(report.counts, { valid: itemCount, invalid: 0, unverifiable: 0 });
    assert.deepEqual([report.valid, report.policies.length], [true, day.policies.length]);
    workplace("current").succeed(periodExport.text);
  });

  test("the owner's settings change no byte", () => {
    const [plain, unusual] = [workplace("current"), workplace("current")];
    plain.succeed(PSQL);
    const settings = ["\\set AUTOCOMMIT off", "\\set ECHO all", "\\set FETCH_COUNT 2", "\\set ON_ERROR_ROLLBACK on"];
    unusual.write("psqlrc", [...settings, "\\x on", "\\timing on", "\\pset format html", "\\pset null NIL"].join("\n"));
    unusual.succeed(PSQL, { PGTZ: "America/St_Johns", PGDATESTYLE: "SQL, DMY", PGCLIENTENCODING: "LATIN1" });
    const files = readdirSync(plain.path("evidence")).map((name) => `evidence/${name}`);
    assert.equal(files.length, 6);
    for (const file of [...files, "policies.jsonl"]) assert.equal(unusual.read(file), plain.read(file), file);
  });

  test("a role's statement timeout does not end the export", () => {
    createDatabase("slow", "december", day);
    sql(
      "slow",
      "alter table policies rename to stored; create view policies as select stored.* from stored, pg_sleep(0.6)",
    );
    workplace("slow").succeed(PSQL, { PGOPTIONS: "-c statement_timeout=500ms" });
  });

  test("tables that are not verified are named if they have rows, or may have", () => {
    createDatabase("more", "december", day);
    sql("more", "create table inbound_decisions as select 1 as id; create table policy_v2_evidence (id int)");
    const warnings = () =>
      workplace("more")
        .succeed(PSQL)
        .stderr.match(/Not exported: [^.,]*/g);
    assert.deepEqual(warnings(), ["Not exported: inbound_decisions has rows"]);
    // The rows of this view are hidden from its owner.
    sql("more", "drop table policy_v2_evidence; create view policy_v2_evidence as table refusal_records");
    sql("more", "alter view policy_v2_evidence owner to reader");
    assert.equal(warnings()[1], "Not exported: policy_v2_evidence may have rows");
  });

  test("a role from which rows are hidden fails", () => {
    const place = workplace("current", "reader");
    assert.equal(place.succeed('psql "$DATABASE_URL" -XAtc "select count(*) from refusal_records"').stdout, "0\n");
    const { status, stderr } = place.run(PSQL);
    assert.equal(status, 3);
    assert.match(stderr, /row-level security/);
    assertNothingPasses(place);
  });

  test("a run that fails at the last table leaves nothing that passes, and is not continued", () => {
    createDatabase("late", "december", day);
    sql("late", "alter table policies drop content_json");
    const place = workplace("late");
    assert.equal(place.run(PSQL).status, 3);
    assertNothingPasses(place);
    assert.match(place.run(PSQL, envOf("current")).stderr, /cannot start a new export/);
  });

  test("a file that cannot be written whole fails the run", () => {
    const place = workplace("current");
    assert.equal(place.run(`trap '' XFSZ; ulimit -f 4; ${PSQL}`).status, 3);
    assertNothingPasses(place);
  });

  test("an earlier export is neither overwritten nor added to", () => {
    for (const earlier of ["evidence/old.jsonl", "policies.jsonl"]) {
      const place = workplace("current");
      place.write(earlier, "earlier");
      assert.equal(place.run(PSQL).status, 3);
      assert.deepEqual(
        [place.read(earlier), existsSync(place.path("evidence/trust_records.jsonl"))],
        ["earlier", false],
      );
    }
  });

  test("a period keeps approvals, open intents and each touched chain whole", () => {
    const [, record, next] = day.records;
    const place = workplace("current");
    const since = record.executions[0].completedAt;
    place.succeed(`${PSQL} -v since=${since} -v until=${later(record.createdAt, 60_000)}`);
    const ids = (table) =>
      place.rows(table).map((row) => row.business_transaction_id ?? row.trustRecord.businessTransactionId);
    assert.deepEqual(ids("trust_records"), [record.businessTransactionId]);
    assert.deepEqual(ids("execution_intents"), [
      day.intents[0].intent.businessTransactionId,
      record.businessTransactionId,
    ]);
    const { authorizationId } = record.authorization.payload;
    const chain = day.executionEvents.filter(({ event }) => event.authorizationId === authorizationId);
    assert.ok(chain[0].event.occurredAt < since);
    assert.equal(place.rows("execution_audit_events").length, chain.length);
    assert.equal(place.rows("policy_change_approval_records").length, day.approvals.length);
    assert.deepEqual(place.rows("refusal_records"), []);
    assert.equal(place.json("audit evidence --policies policies.jsonl").status, 0);

    const edges = workplace("current");
    edges.succeed(`${PSQL} -v since=${record.createdAt} -v until=${next.createdAt}`);
    assert.deepEqual(
      edges.rows("trust_records").map(({ trustRecord }) => trustRecord.createdAt),
      [record.createdAt],
    );
    assert.match(workplace("current").run(`${PSQL} -v since=2027-01-01 -v until=2026-01-01`).stderr, /before until/);
  });

  test("what a writer commits during the export is in none of its files", () => {
    createDatabase("busy", "december", day);
    const place = workplace("busy");
    // The writer holds the export up at the refusals, and commits only once it waits there.
    place.write(
      "writer.sql",
      `begin;
      lock refusal_records;
      \\! touch locked
      do $$ begin
        while not exists (select from pg_locks where not granted) loop perform pg_sleep(0.02); end loop;
      end $$;
      insert into refusal_records (refusal_record_id, created_at) values ('late', now());
      delete from execution_audit_events;
      commit;`,
    );
    const writer = 'psql "$DATABASE_URL" -U admin -X -v ON_ERROR_STOP=1 -f writer.sql';
    const waitForLock = "timeout 60 sh -c 'until test -e locked; do sleep 0.05; done'";
    place.succeed(`${writer} &\n${waitForLock}\n${PSQL}\nwait $!`, { PGOPTIONS: "-c statement_timeout=60s" });
    const [report] = place.json("audit evidence --complete").printed;
    assert.deepEqual([report.valid, report.counts], [true, { valid: itemCount, invalid: 0, unverifiable: 0 }]);
  });

  test("the schema without the columns of 2026-09-07 gives generation A as it was stored", () => {
    const overrides = [{ overrideId: "first" }, { overrideId: "second", reason: null }];
    const record = recordOf("A", { overrides }, ["authorization", "evidenceAnchor"]);
    const { outcomes, lines, stderr } = collectRecords("august", "august", [record]);
    assert.deepEqual(lines, [{ collected: "counterfoil-collect/1", trustRecord: record }]);
    assert.deepEqual(outcomes, ["valid"]);
    assert.match(stderr, /no table execution_intents/);
  });

  test("rows that psql copies as text, or as CSV with a word for NULL, are valid", () => {
    createDatabase("copied", "december", day);
    const place = workplace("copied");
    for (const format of ["format text", "format csv, null 'NULL'", "format csv, delimiter e'\\t', null '(null)'"]) {
      for (const [table, items] of [
        ["caller_audit_events", day.callerEvents],
        ["refusal_records", day.refusals],
        ["execution_intents", day.intents],
      ]) {
        place.succeed(`psql "$DATABASE_URL" -X -c "copy ${table} to stdout with (header, ${format})" > rows`);
        const verdicts = place.json("verify rows").printed.map((report) => report.verdict);
        assert.deepEqual(verdicts, Array(items.length).fill("valid"), `${table}, ${format}`);
      }
    }
  });

  const generations = ["A", "B", "C", "D", "E"].map((generation) => recordOf(generation, {}, ["evidenceAnchor"]));
  const withoutOverrides = recordOf("E", {}, ["overrides"]);
  const anchored = recordOf("D");
  const touched = { ...anchored, updatedAt: later(anchored.createdAt, 5000) };
  const altered = { ...recordOf("E"), trustRecordId: "another" };

  test("before 2026-11-21 every generation is valid, restored where the tables lost something", () => {
    const { outcomes } = collectRecords("october", "october", [...generations, withoutOverrides, touched, altered]);
    assert.deepEqual(outcomes, [...generations.map(() => "valid"), "restored", "restored", "not valid"]);
  });

  test("after 2026-11-21 generation A is not valid, and the others are restored", () => {
    const { outcomes, lines } = collectRecords("december", "december", [
      ...generations,
      withoutOverrides,
      touched,
      altered,
    ]);
    assert.deepEqual(outcomes, [
      "not valid",
      "restored",
      "restored",
      "restored",
      "restored",
      "valid",
      "restored",
      "not valid",
    ]);
    assert.deepEqual(lines[5].trustRecord, withoutOverrides);
  });
});

// Runs the example of a nightly job against a real PostgreSQL, night after night.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import { cpSync, readdirSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import { buffer } from "node:stream/consumers";
import { after, before, describe, test } from "node:test";
import { POLICIES } from "../signer/artifacts.mjs";
import { buildHistory, exportPeriod } from "../signer/history.mjs";
import { generateKey, trustEntry } from "../signer/keys.mjs";
import { pretty } from "../signer/output.mjs";
import { later } from "../signer/source.mjs";
import { authorityIn, ISSUING, privateKey, STAMPING } from "./authority.mjs";
import { createDatabase, envOf, initdb, sql, start, stop } from "./postgres.mjs";
import { binary, checkout, key, scratch, unless } from "./support.mjs";

const day = (count) => later("2026-10-01T00:00:00.000Z", count * 86_400_000);
const requestsOf = (count) => [{ at: day(count + 0.3) }, { at: day(count + 0.5), ends: "refused" }];
const rows = buildHistory("nightly", () => key, [...Array(14).keys()].flatMap(requestsOf));
const TRAILS = {
  records: "trust-records",
  intents: "intents",
  refusals: "refusals",
  callerEvents: "caller-events",
  executionEvents: "execution-events",
  approvals: "approvals",
};

let databases = 0;
/** The gateway's database after so many days. */
function databaseAfter(days, change = "") {
  const exported = exportPeriod(rows, "0", day(days));
  const items = (name) => exported.filter(({ trail }) => trail === name).map(({ item }) => item);
  const tables = Object.fromEntries(Object.entries(TRAILS).map(([table, trail]) => [table, items(trail)]));
  const name = `night_${++databases}`;
  createDatabase(name, "december", { ...tables, policies: [POLICIES.refund] });
  sql(name, change);
  return name;
}

function job() {
  const place = scratch();
  cpSync(join(checkout, "examples/nightly"), place.folder, { recursive: true });
  const trust = (trusted) =>
    place.write("trust.json", pretty({ keys: [trustEntry(trusted, { validFrom: "2000-01-01" })] }));
  trust(key);
  /** Gives the exit status, and all that cron would mail. */
  const night = (database, more = {}) =>
    new Promise((resolve) => {
      const env = { ...process.env, ...envOf(database), ...more, PATH: `${dirname(binary)}:${process.env.PATH}` };
      execFile(place.path("audit-tonight"), { env }, (error, stdout, stderr) =>
        resolve({ status: error?.code ?? 0, mail: stdout + stderr }),
      );
    });
  const periods = () =>
    place.shell("counterfoil history list history --json").stdout.trim().split("\n").map(JSON.parse);
  return { ...place, trust, night, periods };
}

const SILENT = { status: 0, mail: "" };

describe("the nightly job", { skip: unless(initdb, "PostgreSQL") }, () => {
  before(start);
  after(stop);

  test("it outlasts a missed night and a wrong trust file, and finds old rows deleted within a week", async () => {
    const { night, periods, trust, shell, path } = job();
    for (const days of [1, 2, 3, 4, 7]) assert.deepEqual(await night(databaseAfter(days)), SILENT, `night ${days}`);
    const [fourth, seventh] = periods().slice(-2);
    assert.ok(day(2) < seventh.transactionTimes.first && seventh.transactionTimes.first < fourth.transactionTimes.last);

    trust(generateKey("default"));
    assert.match((await night(databaseAfter(8))).mail, /nothing_verified/);
    trust(key);
    assert.match((await night(databaseAfter(8), { PGUSER: "reader" })).mail, /row-level security/);
    assert.equal(periods().length, 5);
    assert.deepEqual(await night(databaseAfter(9)), SILENT);

    const deleting = `delete from refusal_records where created_at < '${day(1)}'`;
    assert.deepEqual(await night(databaseAfter(10, deleting)), SILENT);
    shell("touch -d '8 days ago' whole-database-audited; touch -d '91 days ago' exports/*");
    const weekly = await night(databaseAfter(11, deleting));
    assert.equal(weekly.status, 1);
    assert.match(weekly.mail, /New faults.*\n.*evidence_removed/);
    assert.equal(readdirSync(path("exports")).length, 1);

    for (const days of [12, 13]) assert.deepEqual(await night(databaseAfter(days, deleting)), SILENT);
    assert.equal(periods().at(-1).verdict, "invalid");
    assert.match((await night(databaseAfter(13, deleting))).mail, /Nothing new/);
  });

  test("it has each export stamped, and still audits when the authority fails", async (context) => {
    const { night, periods, folder, shell } = job();
    const authority = authorityIn(folder);
    authority.certify("root", { key: privateKey("P-256"), extensions: ISSUING });
    authority.certify("signer", { key: privateKey("P-256"), issuer: "root", extensions: STAMPING });
    shell("cp root.pem timestamp-root.pem");
    const server = createServer(async (request, response) => {
      if (request.url === "/down") response.writeHead(503).end();
      else response.end(authority.answer(await buffer(request), { signer: "signer" }));
    }).listen(0, "127.0.0.1");
    context.after(() => server.close());
    await once(server, "listening");
    const at = (path) => ({ TIMESTAMP_URL: `http://127.0.0.1:${server.address().port}${path}`, no_proxy: "127.0.0.1" });

    assert.deepEqual(await night(databaseAfter(1), at("/")), SILENT);
    assert.equal(periods()[0].inputs[0].timestamp.authority, "CN=signer");
    const failed = await night(databaseAfter(2), at("/down"));
    assert.deepEqual([failed.status, periods().length], [2, 2]);
    assert.match(failed.mail, /503/);
  });
});

// Runs the example of a nightly job against a real PostgreSQL.
import assert from "node:assert/strict";
import { existsSync, readlinkSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { buildDay, POLICIES } from "../signer/artifacts.mjs";
import { trustEntry } from "../signer/keys.mjs";
import { pretty } from "../signer/output.mjs";
import { Source } from "../signer/source.mjs";
import { createDatabase, envOf, initdb, sql, start, stop } from "./postgres.mjs";
import { checkout, key, scratch, unless } from "./support.mjs";

test(
  "the nightly job is silent when all is well, and alerts otherwise",
  { skip: unless(initdb, "PostgreSQL") },
  (context) => {
    // The job reads the clock, so the evidence is of the last few hours.
    const source = new Source("nightly", new Date(Date.now() - 12 * 3_600_000).toISOString());
    const day = { ...buildDay(source, key, [{}, { ends: "refused" }, {}, {}]), policies: Object.values(POLICIES) };
    const trust = {
      keys: [trustEntry(key, { validFrom: "2000-01-01" })],
      allowLegacyOnly: false,
      allowLegacyV2: false,
    };
    const { folder, path, read, shell } = scratch({ "trust.json": pretty(trust) });
    const night = (database, role) => {
      rmSync(path("alert"), { force: true });
      const env = {
        ...envOf(database, role),
        TRUST_FILE: path("trust.json"),
        AUDIT_FOLDER: folder,
        ALERT: "cat > alert",
      };
      const { status } = shell(join(checkout, "examples/nightly/audit-tonight"), { env });
      return { status, alert: existsSync(path("alert")) ? read("alert") : null, latest: readlinkSync(path("latest")) };
    };
    context.after(stop);
    start();
    createDatabase("earlier", "december", { ...day, callerEvents: day.callerEvents.slice(0, 4) });
    createDatabase("later", "december", day);

    const first = night("earlier");
    assert.deepEqual([first.status, first.alert], [0, null]);
    const blind = night("later", "reader");
    assert.deepEqual([blind.status > 1, blind.latest], [true, first.latest]);
    assert.match(blind.alert, /row-level security/);

    sql("later", "delete from caller_audit_events where chain_position = 6");
    const damaged = night("later");
    assert.deepEqual([damaged.status, damaged.latest === first.latest], [1, false]);
    assert.match(damaged.alert, /New faults.*\n.*chain_gap/);
    assert.match(night("later").alert, /Nothing new[^]*Known faults.*\n.*chain_gap/);
  },
);

// What release 39659cf stored still opens.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import * as counterfoil from "counterfoil";

const { Verifier } = counterfoil;
const beside = (path) => fileURLToPath(new URL(path, import.meta.url));
const read = (path) => readFileSync(beside(`../../tests/released/39659cf/${path}`));

const audit = JSON.parse(read("stored/audit.json"));
const keys = read("evidence/keys.json");
const policy = read("evidence/policies/shop-refund/1.2.0/policy.json");
const limits = { maxRecordBytes: 100_000, maxExportBytes: 100_000, maxDepth: 64 };

function assertHolds(today, released) {
  for (const [name, value] of Object.entries(released)) assert.deepEqual(today[name], value, name);
}

for (const suffix of ["", "Async"]) {
  test(`audit${suffix} takes stored heads`, async () => {
    const day = audit.inputs.map(({ file }) => read(file));
    const options = { acceptStarts: true, allowUnsigned: true, ...limits };
    const policies = [{ name: "shop-refund", version: "1.2.0", content: policy }];
    for (const heads of [read("stored/heads.json"), audit.heads]) {
      const report = await new Verifier(keys)[`audit${suffix}`](day, { heads, policies, ...options });
      assert.ok(report.requireValid() instanceof counterfoil.AuditReport);
      assertHolds(report.counts, audit.counts);
      assertHolds(report.policies[0], audit.policies[1]);
      assert.equal(report.inputs[0].file, "0");
      for (const name of Object.keys(audit)) assert.ok(Object.hasOwn(report, name), name);
    }
    const events = [read("evidence/day/caller-audit-events.csv")];
    assert.equal((await counterfoil[`verifyAuditChainOffline${suffix}`](events, keys, options)).verdict, "valid");
  });

  test(`verifyExportOffline${suffix} verifies the stored export`, async () => {
    const released = JSON.parse(read("printed/export-verify.json"));
    const earlierRoot = { revision: released.through_revision, hash: released.chain_root };
    const report = await counterfoil[`verifyExportOffline${suffix}`](
      read("stored/export.json"),
      read("evidence/export-key.pem"),
      released.application_id,
      released.orchestration_id,
      { fingerprint: released.key_id, earlierRoot, ...limits },
    );
    assert.ok(report.requireValid() instanceof counterfoil.ExportReport);
    assertHolds(report, released);
  });
}

import assert from "node:assert/strict";
import { isUtf8 } from "node:buffer";
import { test } from "node:test";
import { assertMistake, cases, fixture, runCase } from "./support.mjs";

const reports = JSON.parse(fixture("reports.json"));
const own = (result) => (Array.isArray(result) ? result.map(own) : { ...result });
const asText = (path) => (isUtf8(fixture(path)) ? fixture(path).toString() : fixture(path));

for (const shared of cases) {
  test(shared.name, async () => {
    if (shared.expect.error) {
      assertMistake(() => runCase(shared), shared.expect.error);
      await assert.rejects(async () => runCase(shared, { suffix: "Async" }), { code: shared.expect.error });
      return;
    }
    const expected = reports[shared.name];
    assert.deepEqual(own(runCase(shared)), expected);
    assert.deepEqual(own(await runCase(shared, { suffix: "Async", read: asText })), expected);
    if (shared.input && expected.valid && isUtf8(fixture(shared.input))) {
      const parsed = (path) => JSON.parse(new TextDecoder().decode(fixture(path)));
      assert.deepEqual(own(runCase(shared, { read: parsed })), expected);
    }
  });
}

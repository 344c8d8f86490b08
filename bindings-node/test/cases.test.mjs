import assert from "node:assert/strict";
import { isUtf8 } from "node:buffer";
import { test } from "node:test";
import { assertMistake, cases, fixture, runCase } from "./support.mjs";

const reports = JSON.parse(fixture("reports.json"));
const own = (result) => (Array.isArray(result) ? result.map(own) : { ...result });
const asText = (path) => (isUtf8(fixture(path)) ? fixture(path).toString() : fixture(path));
const ANY_TEXT = "<any text>";

/** `value` with ANY_TEXT for each text that the record leaves open. */
function asRecorded(value, recorded) {
  if (Array.isArray(value)) return value.map((element, index) => asRecorded(element, recorded?.[index]));
  if (typeof value === "object" && value !== null) {
    const members = Object.entries(value).map(([name, member]) => [name, asRecorded(member, recorded?.[name])]);
    return Object.fromEntries(members);
  }
  return recorded === ANY_TEXT && typeof value === "string" && value !== "" ? ANY_TEXT : value;
}

for (const shared of cases) {
  test(shared.name, async () => {
    if (shared.expect.error) {
      assertMistake(() => runCase(shared), shared.expect.error);
      await assert.rejects(async () => runCase(shared, { suffix: "Async" }), { code: shared.expect.error });
      return;
    }
    const [recorded, expected] = [reports[shared.name], own(runCase(shared))];
    assert.deepEqual(asRecorded(expected, recorded), recorded);
    assert.deepEqual(own(await runCase(shared, { suffix: "Async", read: asText })), expected);
    if (shared.input && expected.valid && isUtf8(fixture(shared.input))) {
      const parsed = (path) => JSON.parse(new TextDecoder().decode(fixture(path)));
      assert.deepEqual(own(runCase(shared, { read: parsed })), expected);
    }
  });
}

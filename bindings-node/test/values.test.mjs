import assert from "node:assert/strict";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import { Verifier, canonicalize, policyContentHash } from "counterfoil";
import { assertMistake, codes, publicKeys, signed, verify } from "./support.mjs";

const nested = (depth, innermost) => Array.from({ length: depth }).reduce((inner) => [inner], innermost);

function withSignal(record, value) {
  return { ...record, transaction: { ...record.transaction, signals: { value } } };
}

// Shallow values take the quick path through JSON.stringify, and deep ones our own writer.
for (const depth of [0, 100]) {
  const sign = (value) => signed({ value: nested(depth, value) });
  const swap = (original, value) => withSignal(sign(original), nested(depth, value));
  const pointer = `/transaction/signals/value${"/0".repeat(depth)}`;

  test(`depth ${depth}: a Date is its ISO text, and an undefined member is left out`, () => {
    const at = "2026-01-02T03:04:05.678Z";
    assert.ok(verify(swap({ at }, { gone: undefined, at: new Date(at), too: undefined })).valid);
    assert.ok(verify(swap({}, { gone: undefined })).valid);
  });

  test(`depth ${depth}: awkward JSON survives`, () => {
    const value = JSON.parse(
      '{"__proto__":{"a":[]},"toJSON":1,"\\udc00":"\\ud800 é😀\\n\\"","n":[1e21,5e-324,null,true]}',
    );
    assert.deepEqual(verify(sign(value)).get(pointer), value);
    assert.equal(verify(swap("\ufffd", "\ud800")).valid, false);
    assert.equal(verify(swap({}, JSON.parse('{"__proto__":1}'))).valid, false);
  });

  test(`depth ${depth}: NaN and infinities get a report, and never become null`, () => {
    assert.deepEqual(codes(verify(swap(null, JSON.parse("1e999")))), ["ambiguous_number"]);
    assert.deepEqual(codes(verify(swap(null, -Infinity))), ["ambiguous_number"]);
    assert.deepEqual(codes(verify(swap(null, NaN))), ["malformed_json"]);
  });

  test(`depth ${depth}: a BigInt keeps its digits`, () => {
    assert.ok(verify(swap(2 ** 53, 2n ** 53n)).valid);
    assert.deepEqual(codes(verify(swap(2 ** 53, 2n ** 53n + 1n))), ["ambiguous_number"]);
  });

  test(`depth ${depth}: what JSON cannot hold is a TypeError that says where`, () => {
    const refused = [
      [new Set([1]), "Set"],
      [new Map(), "Map"],
      [() => 1, "function"],
      [Symbol(), "symbol"],
      [new Date(NaN), "invalid Date"],
      [Buffer.from("x"), "Buffer"],
      [new (class Money {})(), "Money"],
      [Object(1), "Number"],
      [{ toJSON: () => null }, "function"],
      [[undefined], "undefined"],
      [new Array(1), "undefined"],
    ];
    for (const [value, name] of refused) {
      assertMistake(() => verify(swap(null, value)), "invalid_argument", new RegExp(`${name} \\(at "${pointer}`));
    }
  });

  test(`depth ${depth}: a cycle of any length is a TypeError, and a shared object is none`, () => {
    for (const length of [0, 1, 2, 7, 500]) {
      const cycle = {};
      cycle.next = nested(length, cycle);
      assertMistake(() => verify(swap(null, cycle)), "invalid_argument", /a cycle/);
    }
    const shared = { a: 1 };
    assert.ok(verify(sign([shared, shared, [shared]])).valid);
  });
}

test("lone surrogates in JSON text survive", async () => {
  const text = JSON.stringify(signed({ value: "\ud800" })).replace("\\ud800", "\ud800");
  assert.equal(verify(text).get("/transaction/signals/value"), "\ud800");
  assert.ok((await new Verifier(publicKeys).verifyAllAsync(text))[0].valid);
  assert.equal(verify(JSON.stringify(signed({ value: "\ufffd" })).replace("\ufffd", "\ud800")).valid, false);
  assert.equal(canonicalize('"\udfff"'), '"\\udfff"');
});

test("whatever a JSON parser gives gets a report", () => {
  for (const value of [null, undefined, true, 0, NaN, "", "text", [], [{}], {}, new Uint8Array()]) {
    assert.equal(verify(value).verdict, "unverifiable");
  }
  assert.deepEqual(codes(verify(nested(100_000, 1))), ["limit_exceeded"]);
});

test("objects without a prototype, or from another realm, are plain", () => {
  const record = signed({ at: "1970-01-01T00:00:00.000Z" });
  assert.ok(verify(Object.assign(Object.create(null), record)).valid);
  const foreign = runInNewContext(`const r = ${JSON.stringify(record)}; r.transaction.signals.at = new Date(0); r`);
  assert.ok(verify(foreign).valid);
});

test("a replaced Date.prototype.toJSON changes nothing", (t) => {
  t.mock.method(Date.prototype, "toJSON", () => "local time");
  assert.equal(canonicalize([new Date(0)]), '["1970-01-01T00:00:00.000Z"]');
});

test("bytes are read from their own view, shared or not", () => {
  const text = JSON.stringify(signed());
  for (const Memory of [ArrayBuffer, SharedArrayBuffer]) {
    const bytes = new Uint8Array(new Memory(text.length + 20), 10, text.length);
    bytes.set(Buffer.from(text));
    assert.ok(verify(bytes).valid);
  }
});

test("calls without a report refuse a number that they would change", () => {
  for (const value of [NaN, Infinity, 1n]) {
    assertMistake(() => canonicalize({ value }), "invalid_argument");
    assertMistake(() => policyContentHash({ value }), "invalid_argument");
  }
  assertMistake(() => canonicalize(undefined), "invalid_argument");
});

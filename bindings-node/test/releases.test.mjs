import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { DEFAULT_RELEASE_CLOCK_SKEW_SECONDS, Keys, verifyParmanaRelease } from "counterfoil";
import { AUDIENCE, signRelease } from "../../tests/signer/artifacts/release.mjs";
import { trustEntry } from "../../tests/signer/keys.mjs";
import { fixture, key, publicKeys, sample } from "./support.mjs";

const { release } = JSON.parse(sample("release.json"));
const released = (members) => signRelease(structuredClone({ ...release, ...members }), key);
const afterExpiry = (milliseconds) => new Date(Date.parse(release.expiresAt) + milliseconds);
const usual = { publicKeys, audience: AUDIENCE, isAlreadyExecuted: () => false, now: afterExpiry(0) };
const check = (body, options) => verifyParmanaRelease(body, { ...usual, ...options });

async function assertErrors(body, options, ...patterns) {
  const isAlreadyExecuted = () => assert.fail("it was asked");
  const { errors, codes, ...rest } = await check(body, { ...options, isAlreadyExecuted });
  assert.deepEqual(rest, { valid: false });
  assert.equal(errors.length, patterns.length, errors.join("\n"));
  patterns.forEach((pattern, index) => assert.match(errors[index], pattern));
  return codes;
}

test("a genuine release passes in every form, and the callback is asked once", async () => {
  const text = JSON.stringify({ ...released(), beside: "ignored" });
  for (const body of [text, Buffer.from(text), JSON.parse(text)]) {
    for (const answer of [false, true, Promise.resolve(false), Promise.resolve(true)]) {
      const asked = [];
      const result = await check(body, { isAlreadyExecuted: (...given) => asked.push(given) && answer });
      assert.deepEqual(result, { valid: true, release, alreadyExecuted: await answer, errors: [] });
      assert.deepEqual(asked, [[release.businessTransactionId]]);
    }
  }
});

test("a release may be signed by its commitment", async () => {
  const body = JSON.parse(fixture("kinds/release-by-commitment.json"));
  const options = { publicKeys: new Keys(fixture("keys/keys.json")), now: new Date(body.release.issuedAt) };
  assert.deepEqual((await check(body, options)).release, body.release);
});

const data = process.env.COUNTERFOIL_PUBLIC_DATA;
test("a release that Parmana signed", { skip: !data && "COUNTERFOIL_PUBLIC_DATA is not set" }, async () => {
  const [body, pem] = ["json", "pub.pem"].map((end) => readFileSync(`${data}/vectors/release/release-small.${end}`));
  const signed = JSON.parse(body).release;
  assert.deepEqual((await check(body, { publicKeys: { default: pem }, audience: signed.audience })).release, signed);
});

test("the release is a copy of what was verified", async () => {
  const body = released();
  const pending = check(body);
  body.release.parameters.amount = 1;
  assert.deepEqual((await pending).release, release);
});

test("a body of another shape is one error", async () => {
  for (const body of [null, 1, [], {}, { release }]) await assertErrors(body, {}, /`release` and `signature`/);
  const repeated = JSON.stringify(released()).replace('"target"', '"target":"orders/1","target"');
  for (const body of [undefined, "{", repeated]) await assertErrors(body, {}, /cannot be read/);
});

test("every failure is listed in order", async () => {
  const altered = { ...released(), release: { ...release, version: true, approvedBy: {} } };
  const options = { audience: `${AUDIENCE}/`, now: afterExpiry(60_000) };
  const codes = await assertErrors(altered, options, /version/, /approvedBy/, /not verify/, /audience/, /expired/);
  const first = ["unsupported_version", "malformed_record", "signature_invalid"];
  assert.deepEqual(codes, [...first, "audience_mismatch", "release_expired"]);
});

test("the key's window must hold now, as well as when the release was issued", async () => {
  const publicKeys = JSON.stringify({ keys: [trustEntry(key, { validUntil: release.expiresAt })] });
  for (const clockSkewSeconds of [30, -5]) {
    const body = released({ expiresAt: "2036-01-01T00:00:00.000Z" });
    assert.equal((await check(body, { publicKeys, clockSkewSeconds, now: afterExpiry(-1) })).valid, true);
    assert.deepEqual(await assertErrors(body, { publicKeys, clockSkewSeconds }, /not trusted now/), [
      "key_outside_window",
    ]);
  }
});

test("an answer that is no boolean rejects the promise", async () => {
  for (const answer of [undefined, null, 0, 1, "false", [], Promise.resolve({ rows: [] })]) {
    await assert.rejects(check(released(), { isAlreadyExecuted: () => answer }), { code: "invalid_option" });
  }
});

test("a missing or unusable key is an error in the result", async () => {
  await assertErrors(released(), { publicKeys: {} }, /^no public key supplied for keyId "default"/);
  await assertErrors(released(), { publicKeys: { default: "damaged" }, audience: "" }, /cannot be used/, /audience/);
});

test("the last millisecond of the skew passes, and the next does not", async () => {
  assert.equal(DEFAULT_RELEASE_CLOCK_SKEW_SECONDS, 30);
  for (const clockSkewSeconds of [undefined, 0, 0.3, 86_400, -5]) {
    const last = (clockSkewSeconds ?? 30) * 1000;
    assert.equal((await check(released(), { now: afterExpiry(last), clockSkewSeconds })).valid, true);
    await assertErrors(released(), { now: afterExpiry(last + 1), clockSkewSeconds }, /expired/);
  }
});

test("the clock is read without `now`", async () => {
  const expiring = (minutes) => released({ expiresAt: new Date(Date.now() + minutes * 60_000).toISOString() });
  assert.equal((await check(expiring(10), { now: undefined })).valid, true);
  await assertErrors(expiring(-1), { now: undefined }, /expired/);
});

test("a caller's mistake, or the callback's failure, rejects the promise", async () => {
  const mistakes = [
    { now: new Date(NaN) },
    { now: 0 },
    { clockSkewSeconds: NaN },
    { clockSkewSeconds: 1e300 },
    { clockSkew: 0 },
    { audience: undefined },
    { isAlreadyExecuted: undefined },
  ];
  for (const options of mistakes) await assert.rejects(check(released(), options), { code: "invalid_option" });
  await assert.rejects(check(released(), { publicKeys: undefined }), { code: "invalid_argument" });
  await assert.rejects(verifyParmanaRelease(released(), usual, {}), { code: "invalid_argument" });
  await assert.rejects(check(released(), { isAlreadyExecuted: () => Promise.reject(new Error("down")) }), /down/);
});

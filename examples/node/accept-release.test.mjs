// Run with `node --test`.
import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { Gateway } from "counterfoil/testing";
import { createEndpoint } from "./accept-release.mjs";

const audience = "https://payments.shop.example/execute";
const gateway = new Gateway();

/** Serves on the loopback address until the test ends. */
async function start(context, publicKeys = gateway.publicKeys) {
  const folder = mkdtempSync(join(tmpdir(), "refunds-"));
  const server = createEndpoint({ publicKeys, audience, folder }).listen(0, "127.0.0.1");
  context.after(() => server.close(() => rmSync(folder, { recursive: true })).closeAllConnections());
  await once(server, "listening");
  const post = async (release) => {
    const request = { method: "POST", body: JSON.stringify(release) };
    const response = await fetch(`http://127.0.0.1:${server.address().port}/execute`, request);
    return { status: response.status, ...(await response.json()) };
  };
  return { post, booked: () => readdirSync(folder).length };
}

test("a repeat gets the first result", async (context) => {
  const { post } = await start(context);
  const refund = { target: "orders/7", parameters: { amount: 480 } };
  const release = gateway.release(audience, refund);
  assert.deepEqual(await post(release), { status: 200, refund, repeat: false });
  assert.deepEqual(await post(release), { status: 200, refund, repeat: true });
});

test("of copies that arrive together, one is booked", async (context) => {
  const { post, booked } = await start(context);
  const answers = await Promise.all(Array(40).fill(gateway.release(audience)).map(post));
  assert.equal(answers.filter(({ repeat }) => repeat === false).length, 1);
  assert.equal(answers.filter(({ status, repeat }) => repeat || status === 409).length, 39);
  assert.equal(booked(), 1);
});

test("a bad release is refused, and books nothing", async (context) => {
  const { post, booked } = await start(context);
  for (const [release, code] of [
    [gateway.release(audience, { tampered: true }), "signature_invalid"],
    [gateway.release(audience, { rotated: true }), "signature_invalid"],
    [gateway.release(audience, { expired: true }), "release_expired"],
    [gateway.release("https://elsewhere.example/execute"), "audience_mismatch"],
  ]) {
    const { status, codes } = await post(release);
    assert.deepEqual([status, codes], [403, [code]]);
  }
  assert.equal((await post("x".repeat(1 << 20))).status, 413);
  assert.equal(booked(), 0);
});

test("both keys serve after a rotation", async (context) => {
  const { post } = await start(context, gateway.publicKeysAfterRotation);
  for (const rotated of [false, true]) assert.equal((await post(gateway.release(audience, { rotated }))).status, 200);
});

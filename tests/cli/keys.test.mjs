// The flags that say whom to trust.
import assert from "node:assert/strict";
import { createPublicKey, generateKeyPairSync } from "node:crypto";
import { test } from "node:test";
import { buildTrustRecord } from "../signer/artifacts.mjs";
import { generateKey, keyMap, trustEntry } from "../signer/keys.mjs";
import { later, Source } from "../signer/source.mjs";
import { codesOf, key, scratch } from "./support.mjs";

const source = new Source("keys");
const approver = { approverId: "finance-lead", key: generateKey("approvals-1") };
const record = buildTrustRecord(source, [key], { approver });
const { shell, json, write } = scratch({ "record.json": JSON.stringify(record) });
const errorsOf = ({ printed }) => codesOf(printed[0]);

test("a key may be DER, base64, AWS KMS's answer, a JWK or a JWK Set", () => {
  const der = createPublicKey(key.pem).export({ type: "spki", format: "der" });
  const jwk = createPublicKey(key.pem).export({ format: "jwk" });
  const objects = [{ KeyId: "arn", PublicKey: der.toString("base64") }, jwk, { keys: [{ ...jwk, kid: "default" }] }];
  for (const form of [der, der.toString("base64"), ...objects.map((object) => JSON.stringify(object))]) {
    write("form", form);
    assert.equal(shell("counterfoil verify record.json --key form").status, 0, String(form));
  }
  write("form", JSON.stringify({ ...jwk, kid: "another" }));
  assert.equal(shell("counterfoil verify record.json --key form").status, 1);
  assert.equal(shell("counterfoil verify record.json --key default=form").status, 0);
});

test("a key file as a PATH is a usage error, in every form and whether or not it is usable", () => {
  const der = createPublicKey(key.pem).export({ type: "spki", format: "der" });
  const jwk = createPublicKey(key.pem).export({ format: "jwk" });
  const { privateKey } = generateKeyPairSync("ed25519");
  const issuer = { approverId: "finance-lead", keyId: "approvals-1", publicKeyPem: key.pem };
  const objects = [
    ...[keyMap([key]), { keyId: "default", pem: key.pem }, { keys: [trustEntry(key)] }, jwk, { keys: [jwk] }],
    ...[{ KeyId: "arn", PublicKey: der.toString("base64") }, privateKey.export({ format: "jwk" })],
    ...[issuer, [issuer], { issuers: [issuer] }],
  ];
  const forms = [
    ...[key.pem, `# production, since May\n${key.pem}`, key.pem.repeat(20_000), der, der.toString("base64")],
    privateKey.export({ type: "pkcs8", format: "pem" }),
    generateKeyPairSync("ec", { namedCurve: "P-256" }).publicKey.export({ type: "spki", format: "pem" }),
    Buffer.from(`\ufeff${key.pem}`, "utf16le"),
    ...objects.map((object) => JSON.stringify(object)),
  ];
  forms.forEach((form, index) => {
    write("form", form);
    const command = ["verify", "audit", "intents"][index % 3];
    const { status, stdout, stderr } = shell(`counterfoil ${command} record.json form --key key.pem`);
    assert.deepEqual([status, stdout], [2, ""], String(form).slice(0, 200));
    assert.match(stderr, /--key/);
  });
});

test("both forms of --approver-key check the approval", () => {
  for (const [pem, errors] of [
    [approver.key.pem, []],
    [key.pem, ["signature_invalid"]],
  ]) {
    write("approver.pem", pem);
    write("issuer.json", JSON.stringify({ approverId: "finance-lead", keyId: "approvals-1", publicKeyPem: pem }));
    assert.deepEqual(errorsOf(json("verify record.json --approver-key finance-lead=approver.pem")), errors);
    assert.deepEqual(errorsOf(json("verify record.json --approver-key issuer.json")), errors);
  }
  assert.match(json("verify record.json --approver-key approver.pem").stderr, /APPROVER=FILE/);
});

test("a revoked key holds only for approvals used before its revocation", () => {
  const { evaluatedAt } = record.executions[0].decision;
  const errorsWith = (revokedAt) => {
    const issuer = { approverId: "finance-lead", keyId: "approvals-1", publicKeyPem: approver.key.pem };
    write("issuers.json", JSON.stringify({ issuers: [{ ...issuer, revoked: true, revokedAt }] }));
    return errorsOf(json("verify record.json --approver-key issuers.json"));
  };
  assert.deepEqual([later(evaluatedAt, 1), evaluatedAt, null].map(errorsWith), [
    [],
    ["key_outside_window"],
    ["key_compromised"],
  ]);
});

test("an approver's key approves only the actions that it lists", () => {
  const issuer = { approverId: "finance-lead", keyId: "approvals-1", publicKeyPem: approver.key.pem };
  const resultWith = (...lists) => {
    write("issuers.json", JSON.stringify(lists.map((capabilities) => ({ ...issuer, capabilities }))));
    return json("verify record.json --approver-key issuers.json");
  };
  const [refund, payout] = ["payments.refund", "payments.payout"];
  for (const list of [null, [], [payout, refund]]) assert.deepEqual(errorsOf(resultWith(list)), []);
  for (const lists of [[[payout]], [[refund], [payout]], [[], [payout]]]) {
    assert.deepEqual(errorsOf(resultWith(...lists)), ["approval_mismatch"]);
  }
  assert.match(resultWith(`{${payout}}`).stderr, /`capabilities` must be an array/);
});

test("a trust file's unknown member is named, with what to write", () => {
  write("trust.json", JSON.stringify({ keys: [trustEntry(key, { revoked: true })] }));
  const { status, stderr } = shell("counterfoil verify record.json --trust trust.json");
  assert.equal(status, 2);
  assert.match(stderr, /"revoked".*"compromised": true/);
});

test("a forged receipt fails unless the deep check is turned off", () => {
  const receipts = [{ ...record.receipts[0], receiptId: "another" }];
  write("forged.json", JSON.stringify({ ...record, receipts }));
  const flags = ["", "--deep", "--no-deep", "--no-deep --deep"];
  const statuses = flags.map((flag) => json(`verify forged.json ${flag}`).status);
  assert.deepEqual(statuses, [1, 1, 0, 1]);
});

test("each key of a rotated id has its own window", () => {
  const successor = generateKey("default");
  const errorsWith = (rotatedAt) => {
    const keys = [trustEntry(successor, { validFrom: rotatedAt }), trustEntry(key, { validUntil: rotatedAt })];
    write("trust.json", JSON.stringify({ keys }));
    return codesOf(JSON.parse(shell("counterfoil verify record.json --trust trust.json --no-deep --json").stdout));
  };
  assert.deepEqual([later(record.createdAt, 1), record.createdAt].map(errorsWith), [[], ["key_outside_window"]]);
});

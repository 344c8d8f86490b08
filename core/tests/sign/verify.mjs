// Verifies what the `sign` feature signed, with node:crypto and the reference signer's canonical form.
// Standard input is {keys, commits, artifacts: [[kind, artifact]]}. It prints how many signatures verified.
import assert from "node:assert/strict";
import { createHash, createPublicKey, verify } from "node:crypto";
import { readFileSync } from "node:fs";
import { evidenceAnchor, hashedView } from "../../../tests/signer/artifacts/trust-record.mjs";
import { canonicalize, hashOf, omit, pick, sha256 } from "../../../tests/signer/canonical.mjs";

const { keys, commits, artifacts } = JSON.parse(readFileSync(0, "utf8"));
let verified = 0;

function check(view, { algorithm, keyId, value, signature }) {
  const key = createPublicKey(keys[keyId]);
  assert.equal(key.asymmetricKeyType, algorithm === "dilithium3" ? "ml-dsa-65" : algorithm);
  let message = Buffer.from(canonicalize(view));
  if (commits && algorithm === "ed25519" && message.length > 4096) {
    const digest = createHash("sha512").update(message).digest();
    message = Buffer.concat([Buffer.from("PARMANA-ED25519-LARGE-MESSAGE-V1\0"), digest]);
  }
  assert.ok(verify(null, message, key, Buffer.from(value ?? signature, "base64")), "a signature does not verify");
  verified++;
}

function checkHashed(view, hash, signature) {
  assert.equal(hash, hashOf(view));
  check(view, signature);
}

function checkInner(record) {
  check(record.authorization.payload, record.authorization);
  let previousChainHash = null;
  for (const execution of record.executions) {
    const rest = omit(execution, ["chainHash", "chainSignature"]);
    const link = { completedAt: null, evidence: null, metadata: null, ...rest, previousChainHash };
    checkHashed(link, execution.chainHash, execution.chainSignature);
    previousChainHash = execution.chainHash;
  }
  const [receipt] = record.receipts;
  const view = omit(receipt, ["signature", "signatures", "schemaVersion"]);
  assert.equal(receipt.trustRecordHash, record.trustRecordHash);
  assert.equal(receipt.receiptHash, hashOf({ ...record, receipts: [] }));
  check(view, { ...receipt, keyId: receipt.algorithm });
  for (const entry of receipt.signatures ?? []) check({ ...view, schemaVersion: 2 }, entry);
  assert.equal(canonicalize(record.evidenceAnchor), canonicalize(evidenceAnchor(record)));
}

function checkRecord(record, generation) {
  const view = hashedView(record, generation);
  assert.equal(record.trustRecordHash, hashOf(view));
  assert.equal(record.schemaVersion, { B: 2, C: 3, D: 3, E: 3 }[generation]);
  assert.equal("signature" in record, "ABC".includes(generation));
  if (record.signature) check(view, record.signature);
  const whole = omit(record, ["signature", "signatures", "verifications", "receipts"]);
  for (const entry of record.signatures ?? []) check(generation === "B" ? { ...view, schemaVersion: 2 } : whole, entry);
  checkInner(record);
}

const withHash = (name) => (artifact) =>
  checkHashed(omit(artifact, [name, "signature"]), artifact[name], artifact.signature);

const checks = {
  intent: withHash("intentHash"),
  refusal: withHash("refusalRecordHash"),
  event: ({ event, signature }) => check(event, signature),
  release: ({ release, signature }) => check(release, signature),
  receipt: (receipt) => check(omit(receipt, ["signature"]), { ...receipt, keyId: receipt.algorithm }),
  authorization: (authorization) => check(authorization.payload, authorization),
  person_approval: ({ payload, signature }) => check(payload, signature),
  chain(links) {
    links.forEach((link, index) => {
      const place = { previousChainHash: links[index - 1]?.chainHash ?? null, chainPosition: index + 1 };
      assert.deepEqual(pick(link, Object.keys(place)), place);
      checkHashed({ ...link.event, ...place }, link.chainHash, link.signature);
    });
  },
  log(lines) {
    lines.forEach(({ record, entryHash }, index) => {
      const before = lines[index - 1];
      assert.equal(entryHash, hashOf({ seq: index + 1, prevEntryHash: before?.entryHash ?? null, record }));
      assert.equal(record.previousRecordHash, before && hashOf(before.record));
      check(omit(record, ["signature"]), record.signature);
    });
  },
  export({ seal, ...content }) {
    const scope = pick(content, ["application_id", "orchestration_id"]);
    let root = null;
    content.chain.entries.forEach(({ hash, ...entry }, index) => {
      assert.equal(canonicalize(JSON.parse(entry.source)), canonicalize(content.data.events[index]));
      root = hashOf({ ...scope, ...entry, revision: index + 1, previous_hash: root });
      assert.equal(hash, root);
    });
    const key_id = `sha256:${sha256(createPublicKey(keys.ed25519).export({ type: "spki", format: "der" }))}`;
    const sealed = { format: content.format, content_digest: `sha256:${hashOf(content)}`, event_root: root, key_id };
    check(sealed, { ...seal, keyId: "ed25519" });
  },
};

for (const [kind, artifact] of artifacts) (checks[kind] ?? checkRecord)(artifact, kind);
console.log(verified);

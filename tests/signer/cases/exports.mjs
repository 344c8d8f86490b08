// Orchestration exports: one case for each step of the procedure.
import { buildOrchestration, chainExport, sealExport } from "../artifacts.mjs";
import { hashOf, omit } from "../canonical.mjs";
import { edited, pretty, replaced } from "../output.mjs";
import { Source } from "../source.mjs";
import { BAD_KEY, FORGED, invalid, unverifiable, valid } from "./suite.mjs";

/** @param {import("./suite.mjs").Suite} suite */
export function exportCases(suite) {
  const { key } = suite;
  const source = new Source("exports");
  const orchestration = buildOrchestration(source);
  const { application_id: applicationId, orchestration_id: orchestrationId } = orchestration;
  const add = suite.group("exports", { call: "export", keys: suite.pemFile, applicationId, orchestrationId });
  const genuine = sealExport(chainExport(orchestration), key);
  const { seal, chain } = genuine;
  /** @param {Parameters<typeof chainExport>[1]} override */
  const rechained = (override) => sealExport(chainExport(orchestration, override), key);
  /** @param {(copy: any) => unknown} change */
  const resealed = (change) => sealExport(edited(genuine, change), key);
  /** @param {object} members */
  const withSeal = (members) => ({ ...genuine, seal: { ...seal, ...members } });

  const identity = { application_id: applicationId, orchestration_id: orchestrationId, key_id: key.fingerprint };
  const extent = { through_revision: 6, event_count: 6, legacy_backfill_count: 0, chain_root: chain.root };
  const report = { verified: true, ...identity, ...extent, content_digest: seal.content_digest };
  const input = add("export", genuine, valid({ report }));
  add("export-saved-as-utf-16", Buffer.from(`\ufeff${pretty(genuine)}`, "utf16le"), valid());
  const backfilled = rechained(({ revision }) => revision <= 2 && { capture: "legacy_backfill" });
  add("export-backfilled", backfilled, valid({ report: { legacy_backfill_count: 2 } }));
  suite.add("export-given-to-verify", { input, expect: unverifiable(["scope_required"]) });

  const outOfScope = invalid(["scope_mismatch"], { report: { verified: false } });
  add("export-scope-in-capitals", input, valid(), { applicationId: applicationId.toUpperCase() });
  add("export-of-another-application", input, outOfScope, { applicationId: source.id() });
  add("export-of-another-orchestration", input, outOfScope, { orchestrationId: source.id() });

  const altered = invalid(["hash_mismatch"]);
  add(
    "export-artifact-changed",
    edited(genuine, (copy) => (copy.data.artifacts[0].content = "Refund it.")),
    altered,
  );
  add("export-member-added", { ...genuine, approved: true }, altered);
  const changed = edited(genuine, (copy) => (copy.data.events[2].payload.arguments.order = 7));
  add("export-payload-changed", changed, invalid(["hash_mismatch", "projection_mismatch"]));
  add("export-signature-replaced", withSeal({ signature: backfilled.seal.signature }), FORGED);
  add(
    "export-signature-without-padding",
    withSeal({ signature: seal.signature.slice(0, -2) }),
    invalid(["signature_encoding"]),
  );
  add("export-under-another-key", input, unverifiable(["unknown_key"]), { keys: suite.strangerFile });
  add("export-key-pinned", input, valid(), { options: { fingerprint: key.fingerprint } });
  add("export-key-against-its-pin", input, BAD_KEY, { options: { fingerprint: suite.stranger.fingerprint } });
  add("export-seal-with-another-member", withSeal({ note: "checked" }), unverifiable(["malformed_record"]));
  add(
    "export-seal-of-another-algorithm",
    withSeal({ algorithm: "ecdsa-p256" }),
    unverifiable(["unsupported_algorithm"]),
  );
  add("export-in-another-layout", omit(genuine, ["format"]), unverifiable(["unknown_format"]));
  add("trust-record-given-as-an-export", "records/minimal.json", unverifiable(["unknown_format"]));
  add("export-past-the-size-limit", input, unverifiable(["limit_exceeded"]), { options: { maxExportBytes: 1000 } });

  const [gap, broken, unlike] = ["chain_gap", "chain_broken", "projection_mismatch"].map((code) => invalid([code]));
  const skipping = edited(orchestration, (copy) => copy.data.events.splice(2, 1));
  add("export-revision-skipped", sealExport(chainExport(skipping), key), gap);
  add(
    "export-ends-before-its-last-revision",
    resealed((copy) => copy.through_revision++),
    gap,
  );
  add(
    "export-link-broken",
    rechained(({ revision }) => revision === 3 && { previous_hash: hashOf(0) }),
    broken,
  );
  add(
    "export-first-entry-with-a-link",
    rechained(({ revision }) => revision === 1 && { previous_hash: hashOf(0) }),
    broken,
  );
  add(
    "export-entry-changed-after-hashing",
    resealed((copy) => (copy.chain.entries[0].capture = "legacy_backfill")),
    broken,
  );
  add(
    "export-root-is-not-the-last-hash",
    resealed((copy) => (copy.chain.root = chain.entries[4].hash)),
    broken,
  );
  add("export-event-unlike-its-source", sealExport(changed, key), unlike);
  const respelled = rechained(
    (entry) => entry.revision === 3 && { source: replaced(entry.source, ":1042", ": 1.042e3") },
  );
  add("export-source-spelled-otherwise", respelled, valid());

  const rewritten = invalid(["head_mismatch"]);
  /** @param {number} revision @param {string} hash */
  const kept = (revision, hash) => ({ options: { earlierRoot: { revision, hash } } });
  add("export-earlier-root-kept", input, valid(), kept(4, chain.entries[3].hash));
  add("export-history-rewritten", "exports/export-backfilled.json", rewritten, kept(4, chain.entries[3].hash));
  add("export-shorter-than-the-earlier-root", input, rewritten, kept(7, chain.root));
}

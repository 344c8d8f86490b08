// Prints the error codes for one input that is `excess` past a default limit. limits.test.mjs runs it under a cap.
import { DEFAULT_LIMITS, Verifier, verifyExportOffline } from "counterfoil";
import { cases, codes, fixture, publicKeys, signed, verify } from "./support.mjs";

const [input, form, past] = process.argv.slice(2);
const excess = Number(past);
const { maxRecordBytes, maxExportBytes, maxDepth } = DEFAULT_LIMITS;

/** A genuine record of exactly `size` bytes: `value`, and a string for the rest. */
function recordOf(size, value) {
  const room = size - JSON.stringify(signed({ value: 0, padding: "" })).length - (JSON.stringify(value).length - 1);
  return signed({ value, padding: "x".repeat(room) });
}

const records = {
  "long string": () => recordOf(maxRecordBytes + excess, 0),
  "long array": () => recordOf(maxRecordBytes + excess, Array(2_000_000).fill(1234567)),
  "wide object": () =>
    recordOf(
      maxRecordBytes + excess,
      Object.fromEntries(Array.from({ length: 300_000 }, (_, at) => [`key ${at}`, at])),
    ),
  // The record, its transaction and the signals are three levels.
  nesting: () => signed({ value: Array.from({ length: maxDepth - 3 + excess }).reduce((inner) => [inner], 0) }),
  "huge string": () => ({ value: "x".repeat(200 << 20) }),
  "doubling tree": () => Array.from({ length: 60 }).reduce((inner) => [inner, inner], "leaf"),
};

const forms = {
  object: (record) => verify(record),
  text: (record) => verify(JSON.stringify(record)),
  bytes: (record) => verify(Buffer.from(JSON.stringify(record))),
  promise: (record) => new Verifier(publicKeys).verifyAsync(Buffer.from(JSON.stringify(record))),
  file: (record) => new Verifier(publicKeys).verifyAll(JSON.stringify(record))[0],
};

/** Frees the signer's garbage, which V8 would leave to count against a cap that it knows nothing of. */
function collected(record) {
  globalThis.gc();
  return record;
}

function verifyPaddedExport() {
  const { input: path, keys, applicationId, orchestrationId } = cases.find(({ name }) => name === "export");
  const bytes = Buffer.alloc(maxExportBytes + excess, " ");
  fixture(path).copy(bytes);
  return verifyExportOffline(bytes, fixture(keys), applicationId, orchestrationId);
}

console.log(
  JSON.stringify(codes(input === "export" ? verifyPaddedExport() : await forms[form](collected(records[input]())))),
);

import assert from "node:assert/strict";
import { X509Certificate } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Source } from "../signer/source.mjs";
import { ISSUING, STAMPING, authorityIn, privateKey } from "./authority.mjs";
import { codesOf, scratch } from "./support.mjs";

const { folder, path, read, shell, write } = scratch({ data: "a quarter's evidence", other: "another quarter's" });
const { openssl, certify, answer, sign, infoOf } = authorityIn(folder);
const TYPES = ["RSA-2048", "P-256", "P-384"];
const HASHES = ["sha256", "sha384", "sha512"];
const pairs = TYPES.map((type) => [privateKey(type), privateKey(type)]);
const key = () => privateKey("P-256");
const DAY = 86_400_000;

certify("root", { key: key(), extensions: ISSUING });
certify("tsa", { key: key(), issuer: "root", extensions: STAMPING });
const query = (flags = "-sha256", file = "data") => openssl(`ts -query -cert -data ${file} ${flags}`);
const usualInfo = infoOf(answer(query(), { signer: "tsa" }));

function verify(stamp, roots = "root.pem") {
  write("data.tsr", stamp);
  const { status, stdout, stderr } = shell(`counterfoil timestamp verify data --timestamp-root ${roots} --json`);
  assert.ok(stdout, stderr);
  const report = JSON.parse(stdout);
  assert.equal(status, report.valid ? 0 : 1);
  return report;
}

function assertFails({ findings, time, existedBy, authority }, code, cause) {
  assert.deepEqual([codesOf({ findings }), time, existedBy, authority], [[code], null, null, null]);
  assert.match(findings[0].message, cause);
}

const replaced = (bytes, from, to) => Buffer.from(bytes.toString("latin1").replace(from, to), "latin1");
const dated = (info, time) => replaced(info, /\d{14}Z/, new Date(time).toISOString().replace(/[-:T]|\.\d+/g, ""));
const flipped = (bytes, at) => Buffer.from(bytes.map((byte, index) => (index === at ? byte ^ 1 : byte)));

/** What is wrong, and the cause that we must give. Each changes one thing in a root, an intermediate and a signer. */
const FLAWS = {
  nothing: [{}],
  "nothing, with a signer who may only commit": [{ signer: { keyUsage: "nonRepudiation" } }],
  "nothing, with a path length just long enough": [{ root: { basicConstraints: "critical,CA:TRUE,pathlen:1" } }],
  imprint: [{ file: "other" }, /of other bytes/],
  "attribute: the digest": [{ after: (token) => dated(token, Date.now() + 2 * DAY) }, /changed after/],
  "attribute: no certificate named": [{ signing: { flags: "" } }, /name no certificate/],
  "attribute: the content's type": [{ signing: { type: "id-smime-ct-receipt" } }, /not a timestamp/],
  signature: [{ after: (token) => flipped(token, token.length - 5) }, /signature does not verify/],
  "purpose: none": [{ signer: { extendedKeyUsage: undefined } }, /timeStamping alone/],
  "purpose: not critical": [{ signer: { extendedKeyUsage: "timeStamping" } }, /timeStamping alone/],
  "purpose: one of two": [{ signer: { extendedKeyUsage: "critical,timeStamping,serverAuth" } }, /timeStamping alone/],
  "purpose: no signing": [{ signer: { keyUsage: "keyAgreement" } }, /allows no signing/],
  "validity: before": [{ days: -1 }, /not valid at/],
  "validity: after": [{ days: 11 }, /not valid at/],
  "chain: no intermediate": [{ signing: { carried: [] } }, /not among your roots/],
  "chain: a root that only the token carries": [
    { signing: { carried: ["middle", "top"] }, trusted: "root" },
    /not among/,
  ],
  "chain: another root of the same name": [{ trusted: "namesake" }, /not signed by/],
  "chain: an issuer that is no authority": [{ middle: { basicConstraints: "CA:FALSE" } }, /not that of/],
  "chain: an issuer that may not certify": [{ middle: { keyUsage: "digitalSignature" } }, /may not sign/],
  "chain: a path too long": [{ root: { basicConstraints: "critical,CA:TRUE,pathlen:0" } }, /fewer intermediates/],
  "chain: an unknown critical extension": [
    { middle: { "1.3.6.1.4.1.32473.2": "critical,ASN1:NULL" } },
    /critical extension/,
  ],
};

for (const [name, [flaw, cause]] of Object.entries(FLAWS)) {
  test(`the verdict is OpenSSL's when what is wrong is ${name}`, () => {
    const source = new Source(name);
    const pick = (choices) => choices[source.integer(0, choices.length - 1)];
    const [[topKey, otherKey], [, middleKey], [signerKey]] = [pick(pairs), pick(pairs), pick(pairs)];
    certify("top", { key: topKey, extensions: { ...ISSUING, ...flaw.root } });
    if (flaw.trusted === "namesake") certify("namesake", { key: otherKey, subject: "top", extensions: ISSUING });
    certify("middle", {
      key: middleKey,
      issuer: "top",
      hash: pick(HASHES),
      extensions: { ...ISSUING, ...flaw.middle },
    });
    certify("signer", {
      key: signerKey,
      issuer: "middle",
      hash: pick(HASHES),
      extensions: { ...STAMPING, ...flaw.signer },
    });
    const time = Date.now() + (flaw.days ?? 1) * DAY;
    const info = dated(infoOf(answer(query(`-${pick(HASHES)}`, flaw.file), { signer: "tsa" })), time);
    const token = sign(info, { signer: "signer", carried: ["middle"], hash: pick(HASHES), ...flaw.signing });

    const roots = `${flaw.trusted ?? "top"}.pem`;
    const report = verify(flaw.after?.(token) ?? token, roots);
    const peer = shell(
      `openssl ts -verify -data data -token_in -in data.tsr -CAfile ${roots} -attime ${Math.floor(time / 1000)}`,
    );
    assert.deepEqual([report.valid, peer.status === 0], [!cause, !cause], JSON.stringify(report) + peer.stderr);
    if (cause) assert.match(report.findings[0].message, cause);
  });
}

test("a request is OpenSSL's, and its answer verifies", () => {
  write("q 2.zip", read("data"));
  const { stdout } = shell("counterfoil timestamp request 'q 2.zip'");
  assert.match(stdout, /^curl .* --data-binary "@q 2.zip.tsq" -o "q 2.zip.tsr" URL$/m);
  const request = readFileSync(path("q 2.zip.tsq"));
  assert.deepEqual(request, query("-sha256 -no_nonce"));
  write("q 2.zip.tsr", answer(request, { signer: "tsa" }));
  const verified = shell("counterfoil timestamp verify 'q 2.zip' --timestamp-root root.pem").stdout;
  assert.match(verified, /^VALID {2}q 2.zip existed by [^]*not stated[^]*CN=tsa[^]*complete or true[^]*not revoked/);
  assert.match(shell("counterfoil timestamp request 'q 2.zip'").stderr, /q 2.zip.tsr exists/);
});

test("a file's name stays text in the printed command", () => {
  write("$(id).zip", "");
  assert.match(shell("counterfoil timestamp request '$(id).zip'").stdout, /"@FILE.tsq" -o "FILE.tsr"/);
});

test("existedBy adds the accuracy, or a minute", () => {
  for (const [accuracy, margin] of [
    [undefined, 60_000],
    ["secs:2, millisecs:500", 2_500],
    ["millisecs:200", 200],
  ]) {
    const report = verify(
      answer(query(), { signer: "tsa", accuracy, clock_precision_digits: 3, ordering: "yes", tsa_name: "yes" }),
    );
    assert.deepEqual(
      [Date.parse(report.existedBy) - Date.parse(report.time), report.accuracyStated],
      [margin, Boolean(accuracy)],
    );
  }
});

test("a policy is given, and one too large to spell is no fault", () => {
  assert.equal(verify(answer(query(), { signer: "tsa" })).policy, "1.3.6.1.4.1.32473.1");
  const { valid, policy } = verify(answer(query(), { signer: "tsa", default_policy: `2.25.${2n ** 127n}` }));
  assert.deepEqual([valid, policy], [true, null]);
});

test("a certificate is valid at both of its ends, and not a second beyond", () => {
  certify("short", { key: key(), extensions: STAMPING });
  const { validFrom, validTo } = new X509Certificate(read("short.pem"));
  const times = [Date.parse(validFrom) - 1000, Date.parse(validFrom), Date.parse(validTo), Date.parse(validTo) + 1000];
  const isValidAt = (time) => verify(sign(dated(usualInfo, time), { signer: "short" }), "short.pem").valid;
  assert.deepEqual(times.map(isValidAt), [false, true, true, false]);
});

test("the signer may be named by either attribute or by key id, and be supplied with the roots", () => {
  for (const hash of ["sha1", "sha512"])
    assert.ok(verify(answer(query(), { signer: "tsa", ess_cert_id_alg: hash })).valid);
  assert.ok(verify(sign(usualInfo, { signer: "tsa", flags: "-cades -keyid" })).valid);
  const bare = sign(usualInfo, { signer: "tsa", flags: "-cades -nocerts" });
  assertFails(verify(bare), "timestamp_invalid", /neither in the stamp nor/);
  assert.ok(verify(bare, "root.pem --timestamp-root tsa.pem").valid);
});

test("an issuer for other purposes vouches for no authority", () => {
  certify("web", { key: key(), issuer: "root", extensions: { ...ISSUING, extendedKeyUsage: "serverAuth" } });
  certify("under-web", { key: key(), issuer: "web", extensions: STAMPING });
  const token = sign(dated(usualInfo, Date.now() + DAY), { signer: "under-web", carried: ["web"] });
  assertFails(verify(token), "timestamp_invalid", /other than timestamps/);
});

test("what is weak or unknown is not called forged", () => {
  const info = dated(usualInfo, Date.now() + DAY);
  const signedWith = (type, flags = "") => {
    certify("unusual", { key: privateKey(type), issuer: "root", extensions: STAMPING });
    return sign(info, { signer: "unusual", flags: `-cades ${flags}` });
  };
  for (const [stamp, cause] of [
    [answer(query("-sha1"), { signer: "tsa" }), /SHA-1/],
    [answer(query(), { signer: "tsa", hash: "sha1" }), /SHA-1/],
    [signedWith("RSA-1024"), /2048/],
    [signedWith("RSA-1024", "-keyopt rsa_padding_mode:pss"), /signature algorithm/],
    [signedWith("P-521"), /curve/],
    [signedWith("P-256", "-stream"), /indefinite/],
  ]) {
    assertFails(verify(stamp), "unsupported_algorithm", cause);
  }
});

test("a refusal, an error page and a stamp that is cut, extended or too large are each named", () => {
  const stamp = answer(query(), { signer: "tsa" });
  for (const [given, cause] of [
    [answer(query("-sha512"), { signer: "tsa", digests: "sha256" }), /status 2: it does not take the hash/],
    ["<html>Too many requests</html>", /error page/],
    [stamp.subarray(0, -1), /damaged/],
    [Buffer.concat([stamp, Buffer.from("\n")]), /damaged/],
    [Buffer.concat([stamp, Buffer.alloc(64 << 10)]), /64 KiB/],
  ]) {
    assertFails(verify(given), "timestamp_invalid", cause);
  }
});

test("the search for a chain is bounded", () => {
  const token = (issuer, carried) => {
    certify("last", { key: key(), issuer, extensions: STAMPING });
    return sign(dated(usualInfo, Date.now() + DAY), { signer: "last", carried });
  };
  const levels = ["root", "l1", "l2", "l3", "l4", "l5"];
  levels.slice(1).forEach((name, index) => certify(name, { key: key(), issuer: levels[index], extensions: ISSUING }));
  assert.ok(verify(token("l4", levels)).valid);
  assertFails(verify(token("l5", levels)), "timestamp_invalid", /too long/);

  // Each of these has signed all the others, so there are millions of paths.
  const [shared, twins] = [key(), Array.from({ length: 16 }, (_, index) => `twin${index}`)];
  twins.forEach((name) => certify(name, { key: shared, subject: "twin", extensions: ISSUING }));
  assertFails(verify(token("twin0", twins.slice(1))), "timestamp_invalid", /too many chains/);
  assertFails(verify(token("twin0", twins)), "timestamp_invalid", /too many certificates/);
});

test("roots are read as people save them", () => {
  const [stamp, pem] = [answer(query(), { signer: "tsa" }), read("root.pem")];
  const bundle = `# Roots\n${read("top.pem")}subject=root\n${pem}`.replaceAll("\n", "\r\n");
  for (const form of [bundle, Buffer.from(`\ufeff${pem}`, "utf16le"), new X509Certificate(pem).raw]) {
    write("saved", form);
    assert.equal(
      verify(stamp, "saved").root,
      `sha256:${new X509Certificate(pem).fingerprint256.replaceAll(":", "").toLowerCase()}`,
    );
  }
  for (const form of ["", read("key.pem"), pem + pem.slice(0, 200)]) {
    write("saved", form);
    const { status, stderr } = shell("counterfoil timestamp verify data --timestamp-root saved");
    assert.equal(status, 2);
    assert.match(stderr, /cannot use the roots in saved/);
  }
});

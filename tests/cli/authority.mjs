// A local timestamp authority, made with OpenSSL in a folder.
import { execFileSync } from "node:child_process";
import { generateKeyPairSync } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export const ISSUING = { basicConstraints: "critical,CA:TRUE", keyUsage: "critical,keyCertSign" };
export const STAMPING = { keyUsage: "critical,digitalSignature", extendedKeyUsage: "critical,timeStamping" };

/** `type` is "RSA-2048", "P-256" or the like. */
export function privateKey(type) {
  const [, bits] = type.split("RSA-");
  const pair = bits
    ? generateKeyPairSync("rsa", { modulusLength: Number(bits) })
    : generateKeyPairSync("ec", { namedCurve: type });
  return pair.privateKey.export({ type: "pkcs8", format: "pem" });
}

export function authorityIn(folder) {
  const write = (name, content) => writeFileSync(join(folder, name), content);
  const openssl = (line, input) =>
    execFileSync("openssl", line.trim().split(/ +/), { cwd: folder, input, stdio: "pipe" });
  const section = (members) =>
    Object.entries(members)
      .filter(([, value]) => value !== undefined)
      .map(([name, value]) => `${name} = ${value}\n`)
      .join("");

  /** Writes NAME.key and NAME.pem, valid from now for ten days. With no issuer, it signs itself. */
  function certify(name, { key, issuer, extensions, hash = "sha256", subject = name }) {
    write(`${name}.key`, key);
    const request = section({ prompt: "no", distinguished_name: "name", x509_extensions: "extensions" });
    write("certificate.cnf", `[req]\n${request}[name]\nCN = ${subject}\n[extensions]\n${section(extensions)}`);
    const signing = issuer ? `-CA ${issuer}.pem -CAkey ${issuer}.key` : "";
    openssl(`req -x509 -config certificate.cnf -days 10 -${hash} -key ${name}.key -out ${name}.pem ${signing}`);
  }

  /** The flag by which OpenSSL adds these certificates to a token. */
  function carrying(flag, names) {
    write("carried.pem", names.map((name) => readFileSync(join(folder, `${name}.pem`))).join(""));
    return names.length > 0 ? `${flag} carried.pem` : "";
  }

  /** The response to a request. Other settings go into OpenSSL's section on the authority. */
  function answer(request, { signer, carried = [], hash = "sha256", ...settings }) {
    const usual = { serial: "serial", default_policy: "1.3.6.1.4.1.32473.1", digests: "sha1,sha256,sha384,sha512" };
    write(
      "authority.cnf",
      `[tsa]\ndefault_tsa = own\n[own]\n${section({ ...usual, signer_digest: hash, ...settings })}`,
    );
    write("request.tsq", request);
    const signing = `-signer ${signer}.pem -inkey ${signer}.key ${carrying("-chain", carried)}`;
    return openssl(`ts -reply -config authority.cnf -queryfile request.tsq ${signing}`);
  }

  /** A bare token around any statement, which `openssl ts` itself might refuse to sign. */
  function sign(info, { signer, carried = [], hash = "sha256", flags = "-cades", type = "id-smime-ct-TSTInfo" }) {
    const signing = `-signer ${signer}.pem -inkey ${signer}.key -md ${hash} ${carrying("-certfile", carried)}`;
    return openssl(
      `cms -sign -binary -nodetach -nosmimecap -outform DER -econtent_type ${type} ${signing} ${flags}`,
      info,
    );
  }

  /** What a response states. */
  function infoOf(response) {
    write("response.tsr", response);
    return openssl("cms -verify -noverify -binary -inform DER", openssl("ts -reply -in response.tsr -token_out"));
  }

  return { openssl, certify, answer, sign, infoOf };
}

// node make-records.mjs FOLDER FORM COUNT: distinct complete Trust Records in FORM.jsonl, and their keys in FORM.keys.
// The forms `raw` and `commitment` are generation A, and `plain` and `hybrid` are E. `release` gives releases.
import { closeSync, openSync, writeFileSync, writeSync } from "node:fs";
import { buildRelease, buildTrustRecord } from "../signer/artifacts.mjs";
import { committing, generateKey, keyMap } from "../signer/keys.mjs";
import { Source } from "../signer/source.mjs";

const [folder, form, count] = process.argv.slice(2);
const primary = generateKey("default");
const keys = [form === "commitment" ? committing(primary) : primary];
if (form === "hybrid") keys.push(generateKey("default-secondary", "dilithium3"));
// parmana 1.6.1 accepts generation A alone.
const generation = ["plain", "hybrid"].includes(form) ? "E" : "A";

const [source, file] = [new Source(form), openSync(`${folder}/${form}.jsonl`, "w")];
for (let made = 0; made < Number(count); made++) {
  // A receipt's own ML-DSA signature would add 4 KB that neither side checks.
  const record = buildTrustRecord(source, keys, { generation });
  for (const receipt of record.receipts) delete receipt.signatures;
  writeSync(file, `${JSON.stringify(form === "release" ? buildRelease(primary, record) : record)}\n`);
}
closeSync(file);
writeFileSync(`${folder}/${form}.keys`, JSON.stringify(keyMap(keys)));

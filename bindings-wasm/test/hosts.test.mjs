// On every host, the packed package must make of each shared case exactly what the addon does, saved states included.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";
import { cases, inCheckout, sample } from "../../bindings-node/test/support.mjs";
import { blocksOf, unless } from "../../tests/cli/support.mjs";
import { outcomes } from "./outcomes.mjs";
import { bundlers, files, project, write } from "./packed.mjs";

const expected = JSON.parse(outcomes(createRequire(import.meta.url)("../../bindings-node"), files));
const assertAsTheAddon = (printed) => assert.deepEqual(JSON.parse(printed), { ...expected, engine: "wasm" });

test("the reference is the addon, on every case", () => {
  assert.equal(expected.engine, "addon");
  assert.equal(Object.keys(expected.results).length, cases.length);
  assert.ok(Object.values(expected.results).some((result) => result[0]?.state));
});

const IMPORT_OUTCOMES = `import { outcomes } from ${JSON.stringify(inCheckout("bindings-wasm/test/outcomes.mjs"))};`;
const IMPORTS = `${IMPORT_OUTCOMES} import * as counterfoil from "counterfoil";`;

const forNode = `${IMPORTS} import { readFileSync } from "node:fs";
  console.log(outcomes(counterfoil, JSON.parse(readFileSync(process.argv[2], "utf8"))));`;
const filesPath = write("files.json", JSON.stringify(files));
const runNode = (program) =>
  execFileSync(process.execPath, [program, filesPath], { maxBuffer: 1 << 28, stdio: "pipe" });

for (const [bundler, format] of [
  ["esbuild", "cjs"],
  ["esbuild", "esm"],
  ["webpack", "cjs"],
]) {
  test(`${bundler}, for Node, as ${format}`, async () => {
    assertAsTheAddon(runNode(await bundlers[bundler](write("node.mjs", forNode), "node", format)));
  });
}

test("Node, with an addon that does not fit the platform, and then with no WebAssembly either", () => {
  const installed = join(project, "elsewhere/node_modules/counterfoil");
  cpSync(join(project, "node_modules/counterfoil"), installed, { recursive: true });
  write("elsewhere/node_modules/counterfoil/counterfoil.node", "built for another platform");
  const program = write("elsewhere/node.mjs", forNode);
  assertAsTheAddon(runNode(program));
  rmSync(join(installed, "wasm"), { recursive: true });
  assert.throws(() => runNode(program), /no addon that loads here, and its WebAssembly is missing/);
});

test("the declarations of counterfoil/wasm give the whole library", () => {
  const program = write(
    "typed.mts",
    `import { load } from "counterfoil/wasm";
    const { Verifier } = await load(new WebAssembly.Module(new Uint8Array()));
    new Verifier({}).verify("").valid satisfies boolean;
    // @ts-expect-error
    await load("counterfoil.wasm");`,
  );
  const tsc = [inCheckout("node_modules/typescript/bin/tsc"), "--noEmit", "--strict", "--module", "nodenext", program];
  const { status, stdout } = spawnSync(process.execPath, tsc, { cwd: project, encoding: "utf8" });
  assert.equal(status, 0, stdout);
});

const executablePath = spawnSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).stdout.trim();
const inChromium = { skip: unless(executablePath, "Chromium"), timeout: 300_000 };
const compressed = gzipSync(readFileSync(createRequire(filesPath).resolve("counterfoil/counterfoil.wasm")));
const POLICY = "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval'; worker-src blob:";

/** Opens a page with this script from disk, under the policy, and gives `work`'s result. It may request nothing. */
async function inPage(script, work, argument) {
  const html = `<!doctype html><meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="${POLICY}">`;
  const url = pathToFileURL(write("page.html", `${html}<script>${script}</script>`)).href;
  const browser = await chromium.launch({ executablePath });
  try {
    const page = await browser.newPage({ offline: true });
    const complaints = [];
    page.on("pageerror", (error) => complaints.push(error.message));
    page.on("console", (message) => complaints.push(message.text()));
    page.on("request", (request) => /^(file|blob):/.test(request.url()) || complaints.push(request.url()));
    await page.goto(url);
    assert.deepEqual(complaints, []);
    const result = await page.evaluate(work, argument);
    assert.deepEqual(complaints, []);
    return result;
  } finally {
    await browser.close();
  }
}

for (const bundler of Object.keys(bundlers)) {
  test(`${bundler}, in a page in Chromium`, inChromium, async () => {
    const entry = write("page.mjs", `${IMPORTS} globalThis.run = (files) => outcomes(counterfoil, files);`);
    const script = readFileSync(await bundlers[bundler](entry, "browser", "iife"), "utf8");
    assertAsTheAddon(await inPage(script, (files) => globalThis.run(files), files));
  });

  test(`${bundler}, in a worker in Chromium, from a module that was stored compressed`, inChromium, async () => {
    const entry = write(
      "worker.mjs",
      `${IMPORT_OUTCOMES} import { load } from "counterfoil/wasm";
      onmessage = ({ data }) =>
        load(data.source).then((counterfoil) => outcomes(counterfoil, data.files)).then(postMessage, reportError);`,
    );
    const script = readFileSync(await bundlers[bundler](entry, "browser", "iife"), "utf8");
    assert.ok(script.length < 200_000, "the bundle holds no copy of the module");
    const given = { script, files, stored: compressed.toString("base64") };
    for (const printed of await inPage("", askWorkers, given)) assertAsTheAddon(printed);
  });
}

/** Runs in the page. One worker is given the module's bytes, and another the compiled module. */
async function askWorkers({ script, files, stored }) {
  const blob = new Blob([Uint8Array.from(atob(stored), (character) => character.charCodeAt(0))]);
  const bytes = await new Response(blob.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  const ask = (source) =>
    new Promise((resolve, reject) => {
      const worker = new globalThis.Worker(URL.createObjectURL(new Blob([script])));
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = worker.onmessageerror = (event) => reject(new Error(event.message));
      worker.postMessage({ source, files });
    });
  return Promise.all([bytes, await WebAssembly.compile(bytes)].map(ask));
}

test("the snippets of docs/browser.md", inChromium, async () => {
  const blobOf = (bytes) => `new Blob([Uint8Array.from(atob("${bytes.toString("base64")}"), (c) => c.charCodeAt(0))])`;
  const uses = [
    [`verdictOf(${blobOf(sample("trust-record.json"))}, ${blobOf(sample("keys.json"))})`, "valid"],
    [`start(${blobOf(compressed)}).then((counterfoil) => counterfoil.ENGINE)`, "wasm"],
  ];
  const snippets = blocksOf("docs/browser.md");
  assert.equal(snippets.length, uses.length);
  for (const [index, [use, result]] of uses.entries()) {
    const entry = write("snippet.mjs", `${snippets[index].text} globalThis.result = ${use};`);
    const script = readFileSync(await bundlers.esbuild(entry, "browser", "iife"), "utf8");
    assert.equal(await inPage(script, () => globalThis.result), result);
  }
});

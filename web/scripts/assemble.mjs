// Bundles web/src, and writes it with the module and the example into one file.
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "vite";
import { checkout } from "../../bindings-wasm/scripts/toolchain.mjs";

const MAX_BYTES = 3.5 * 2 ** 20;
const EXAMPLES = ["keys.json", "trust-record.json", "trust-record-tampered.json"];
const EXAMPLE_FOLDERS = ["day", "day-damaged"];

const web = join(checkout, "web");
const wasm = join(web, "module");
const examples = join(checkout, "examples/evidence");

async function bundle() {
  const built = await build({
    root: web,
    configFile: false,
    logLevel: "warn",
    resolve: { alias: { "#bindings": join(wasm, "bindings.js") } },
    define: {
      VERSION: JSON.stringify(JSON.parse(readFileSync(join(checkout, "bindings-node/package.json"), "utf8")).version),
    },
    build: {
      write: false,
      target: "es2023",
      cssCodeSplit: false,
      modulePreload: false,
      commonjsOptions: { include: [/bindings\.js$/] },
      rollupOptions: { input: join(web, "src/main.tsx"), output: { format: "iife" } },
    },
  });
  const [script, style, ...others] = "output" in built ? built.output : [];
  if (!script || style?.type !== "asset" || others.length > 0) throw new Error("expected one script and one style");
  if (/<\/script|<!--/i.test(script.code)) throw new Error("the script would end its own element");
  return { script: script.code, style: String(style.source) };
}

/** The text of each file, by its path. */
function example() {
  const inFolders = EXAMPLE_FOLDERS.flatMap((folder) =>
    readdirSync(join(examples, folder), { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => relative(examples, join(entry.parentPath, entry.name)).replaceAll("\\", "/")),
  );
  const paths = [...EXAMPLES, ...inFolders.sort()];
  return JSON.stringify(Object.fromEntries(paths.map((path) => [path, readFileSync(join(examples, path), "utf8")])));
}

/**
 * An element that no browser runs. src/embedded.ts reads it.
 * @param {string} id
 * @param {string | Buffer} content
 */
const embed = (id, content) =>
  `<script type="application/gzip" id="${id}">${gzipSync(content, { level: 9 }).toString("base64")}</script>`;

/** @param {string} text */
const byHash = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

const { script, style } = await bundle();
const policy = [
  "default-src 'none'",
  `script-src ${byHash(script)} 'wasm-unsafe-eval'`,
  `style-src ${byHash(style)}`,
  "worker-src blob:",
  "base-uri 'none'",
  "form-action 'none'",
];
const page = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Counterfoil: check signed evidence</title>
<style>${style}</style>
</head>
<body>
<noscript>This page checks evidence on your own device, and needs JavaScript to do so.</noscript>
${embed("module", readFileSync(join(wasm, "counterfoil.wasm")))}
${embed("example", example())}
<script>${script}</script>
</body>
</html>
`;
const size = Buffer.byteLength(page);
if (size >= MAX_BYTES) throw new Error(`the page has ${size} bytes, and must have fewer than ${MAX_BYTES}`);
mkdirSync(join(web, "dist"), { recursive: true });
writeFileSync(join(web, "dist/counterfoil.html"), page);
console.log(`Wrote web/dist/counterfoil.html, ${(size / 2 ** 20).toFixed(2)} MiB.`);

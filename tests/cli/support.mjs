// Runs the built command on files that a test makes.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { generateKey } from "../signer/keys.mjs";

export const checkout = join(import.meta.dirname, "../..");
export const binary = resolve(checkout, process.env.COUNTERFOIL_BINARY ?? "target/debug/counterfoil");
export const key = generateKey("default");

const folders = [];
process.on("exit", () => folders.forEach((folder) => rmSync(folder, { recursive: true, force: true })));

/** A folder that holds `key.pem` and these files, and is removed when the process ends. */
export function scratch(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "counterfoil-"));
  folders.push(folder);
  const path = (name) => join(folder, name);
  const write = (name, content) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content);
  };
  Object.entries({ "key.pem": key.pem, ...files }).forEach((file) => write(...file));
  /** Runs a line of bash, with `counterfoil` on the PATH. */
  const shell = (line, options = {}) => {
    const env = { ...process.env, ...options.env, PATH: `${dirname(binary)}:${process.env.PATH}` };
    const settings = { cwd: folder, encoding: "utf8", maxBuffer: 1 << 30, ...options, env };
    return spawnSync("bash", ["-eo", "pipefail", "-c", line], settings);
  };
  /** Runs the command with the key and `--json`. */
  const json = (line, options) => {
    const { status, stdout, stderr } = shell(`counterfoil ${line} --key key.pem --json`, options);
    const values = stdout.split(/^(?=\{)/m).filter(Boolean);
    return { status, stderr, printed: values.map((value) => JSON.parse(value)) };
  };
  return { folder, path, write, shell, json, read: (name) => readFileSync(path(name), "utf8") };
}

export const codesOf = (report, severity = "error") =>
  [...new Set(report.findings.filter((finding) => finding.severity === severity).map(({ code }) => code))].sort();

export const isInstalled = (program) => spawnSync("sh", ["-c", `command -v ${program}`]).status === 0;

/** The `skip` option of a test that needs something which may be absent. CI allows no skip. */
export const unless = (isPresent, what) => (isPresent || process.env.COUNTERFOIL_REQUIRE_ALL ? false : `no ${what}`);

/** A page's fenced blocks, each with the text of the comment right above it. */
export function blocksOf(page) {
  const blocks = readFileSync(join(checkout, page), "utf8").matchAll(
    /^(?:<!-- (.*) -->\n\n?)?```(\w*)\n([^]*?)^```$/gm,
  );
  return [...blocks].map(([, comment, language, text]) => ({ comment, language, text }));
}

/** Each line must be printed, in order, and `…` stands for any text. */
export function patternOf(text) {
  const lines = text.split("\n").map((line) =>
    line
      .trim()
      .replace(/[.*+?^${}()|[\]\\]/g, "\\$&")
      .replaceAll("…", ".*"),
  );
  // A line that is only `…` adds nothing, and would make a mismatch take minutes.
  return new RegExp(lines.filter((line) => line && line !== ".*").join("[^]*"));
}

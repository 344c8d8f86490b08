// A project that has installed the packed package, and the means to bundle its programs.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import * as esbuild from "esbuild";
import webpack from "webpack";
import { inCheckout } from "../../bindings-node/test/support.mjs";

export const project = mkdtempSync(join(tmpdir(), "counterfoil-packed-"));
process.on("exit", () => rmSync(project, { recursive: true }));

const npm = (...words) => execFileSync("npm", [...words, "--silent"], { cwd: project, encoding: "utf8" }).trim();
writeFileSync(join(project, "package.json"), "{}");
npm("install", "--offline", "--no-audit", `./${npm("pack", inCheckout("bindings-node"))}`);

const cases = inCheckout("tests/cases");
const names = readdirSync(cases, { recursive: true }).filter((name) => statSync(join(cases, name)).isFile());
export const files = Object.fromEntries(names.map((name) => [name, readFileSync(join(cases, name), "base64")]));

export function write(name, content) {
  writeFileSync(join(project, name), content);
  return join(project, name);
}

/** Each takes a program's path and gives its bundle's, with no loader, rule or external. A warning is a failure. */
export const bundlers = {
  async esbuild(entry, platform, format) {
    const outfile = join(project, `out/esbuild-${platform}.${format === "esm" ? "mjs" : "cjs"}`);
    const { warnings } = await esbuild.build({ entryPoints: [entry], bundle: true, platform, format, outfile });
    assert.deepEqual(warnings, []);
    return outfile;
  },
  async webpack(entry, platform) {
    const output = { path: join(project, "out"), filename: `webpack-${platform}.cjs` };
    const target = platform === "node" ? "node" : "web";
    const stats = await promisify(webpack)({ mode: "production", entry, target, output, performance: false });
    const { errors, warnings } = stats.toJson("errors-warnings");
    assert.deepEqual([...errors, ...warnings], []);
    return join(output.path, output.filename);
  },
};

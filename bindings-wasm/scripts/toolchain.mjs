// Finds a Rust that compiles to WebAssembly.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, realpathSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const TARGET = "wasm32-unknown-unknown";

export const checkout = fileURLToPath(new URL("../..", import.meta.url));
export const tools = resolve(checkout, process.env.COUNTERFOIL_TOOLS ?? ".tools");

/** @param {string} rustc */
function hasTarget(rustc) {
  return existsSync(execFileSync(rustc, ["--print", "target-libdir", "--target", TARGET], { encoding: "utf8" }).trim());
}

/** The environment that names the cross toolchain among the tools, or else the usual Rust if it has the target. */
function findEnvironment() {
  const cross = join(tools, "rust-cross", "bin");
  if (existsSync(cross) && hasTarget(join(cross, "rustc"))) {
    return { ...process.env, PATH: cross + delimiter + process.env.PATH };
  }
  return hasTarget("rustc") ? process.env : undefined;
}

const env = findEnvironment();
export const hasToolchain = env !== undefined;
export const NO_TOOLCHAIN = `Rust lacks the target for WebAssembly. "rustup target add ${TARGET}" installs it.`;

/**
 * Runs a Cargo command on the crate, and gives the folder of its profiles.
 * @param {string} subcommand
 * @param {string[]} more
 */
export function cargoForWasm(subcommand, ...more) {
  if (!hasToolchain) throw new Error(NO_TOOLCHAIN);
  // Perhaps another compiler, so another folder.
  const named = resolve(checkout, process.env.CARGO_TARGET_DIR ?? "target", "wasm");
  mkdirSync(named, { recursive: true });
  const folder = realpathSync(named);
  const simd = `target.${TARGET}.rustflags = ["-Ctarget-feature=+simd128"]`;
  const common = ["--locked", "-p", "counterfoil-wasm", "--target", TARGET, "--target-dir", folder, "--config", simd];
  // The cross toolchain is older than the stated Rust, which only x86 needs.
  execFileSync("cargo", [subcommand, "--ignore-rust-version", ...common, ...more], {
    cwd: checkout,
    env,
    stdio: "inherit",
  });
  return join(folder, TARGET);
}

// Exits with 0 if Rust can compile to WebAssembly here.
import { hasToolchain } from "./toolchain.mjs";

process.exitCode = hasToolchain ? 0 : 1;

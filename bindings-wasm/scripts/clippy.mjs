// Runs clippy for WebAssembly, the one target for which the crate is not empty.
import { cargoForWasm } from "./toolchain.mjs";

for (const features of ["testing", "page"]) cargoForWasm("clippy", "--features", features, "--", "-D", "warnings");

// Runs clippy for WebAssembly, the one target for which the crate is not empty.
import { cargoForWasm } from "./toolchain.mjs";

cargoForWasm("clippy", "--", "-D", "warnings");

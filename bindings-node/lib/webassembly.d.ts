// What this folder uses of a global that TypeScript declares only beside the DOM.

declare namespace WebAssembly {
  class Module {
    constructor(bytes: Uint8Array);
    private readonly compiled: never;
  }
  class RuntimeError extends Error {
    name: "RuntimeError";
  }
  function compile(bytes: Uint8Array | ArrayBufferLike): Promise<Module>;
}

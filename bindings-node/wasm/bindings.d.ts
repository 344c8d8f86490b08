/** Gives the exports of bindings-wasm/src for one new instance. Its scripts/build.mjs writes bindings.js. */
declare function newBindings(
  host: { panicked(message: string): void; ranOutOfMemory(): void },
  registry: new (free: (held: unknown) => void) => FinalizationRegistry<unknown>,
): newBindings.Bindings;

declare namespace newBindings {
  interface Bindings {
    initSync(compiled: { module: object }): void;
    Call: new () => Call;
    escapeLoneSurrogates(json: Uint16Array): string;
  }

  interface Call {
    addDocument(bytes: Uint8Array): void;
    addHandle(loaded: Loaded): void;
    answer(request: string, parts: (string | Uint8Array)[]): Loaded | undefined;
  }

  interface Loaded {
    free(): void;
  }
}

export = newBindings;

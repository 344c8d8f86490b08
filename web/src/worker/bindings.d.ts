/** What bindings-wasm/scripts/build.mjs generates, as far as the page uses it. */
declare module "#bindings" {
  export interface Host {
    panicked(message: string): void;
    ranOutOfMemory(): void;
    readFile(handle: number, position: number, buffer: Uint8Array, isProgress: boolean): number;
  }

  export interface PageSession {
    answer(question: string): string;
    save(what: string): Uint8Array<ArrayBuffer>;
  }

  export default function newBindings(
    host: Host,
    registry: typeof FinalizationRegistry,
  ): {
    initSync(source: { module: ArrayBuffer }): void;
    PageSession: new (given: string) => PageSession;
  };
}

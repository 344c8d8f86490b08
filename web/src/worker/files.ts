/** Each read from the browser is a round trip to another process, so it fetches more than was asked for. */
const PIECE_BYTES = 4 << 20;

/** Reads the chosen files a piece at a time, so that none has to fit in memory. */
export class Files {
  #piece = { handle: -1, start: 0, bytes: new Uint8Array() };
  readonly #reader = new FileReaderSync();

  constructor(private readonly files: Blob[]) {}

  /** Fills the start of `buffer`, and gives the count of bytes. It throws if the file has changed on disk. */
  read(handle: number, position: number, buffer: Uint8Array): number {
    const { start, bytes } = this.#pieceWith(handle, position);
    const part = bytes.subarray(position - start, position - start + buffer.length);
    buffer.set(part);
    return part.length;
  }

  #pieceWith(handle: number, position: number): { start: number; bytes: Uint8Array } {
    const { start, bytes } = this.#piece;
    if (handle === this.#piece.handle && position >= start && position < start + bytes.length) return this.#piece;
    const slice = this.files[handle]?.slice(position, position + PIECE_BYTES);
    const fetched = slice && new Uint8Array(this.#reader.readAsArrayBuffer(slice));
    // Fewer bytes must never pass for the end of the file.
    if (!fetched || fetched.length !== slice.size) throw new Error("the file cannot be read");
    this.#piece = { handle, start: position, bytes: fetched };
    return this.#piece;
  }
}

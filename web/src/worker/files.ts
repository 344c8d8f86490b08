import type { Contents } from "../messages";

/** Each read from the browser is a round trip to another process, so it fetches more than was asked for. */
const PIECE_BYTES = 4 << 20;

interface Piece {
  handle: number;
  start: number;
  bytes: Uint8Array;
}

/** Reads the chosen files a piece at a time, so that none has to fit in memory, unless the page has read it whole. */
export class Files {
  #piece: Piece | undefined;
  readonly #held: Contents = new Map();
  readonly #reader = new FileReaderSync();

  constructor(private readonly files: Blob[]) {}

  /** In WebKit, the worker of a page that was opened from disk can read no file at all. */
  canRead(): boolean {
    try {
      return this.#reader.readAsText(new Blob(["probe"])) === "probe";
    } catch {
      return false;
    }
  }

  hold(contents: Contents): void {
    for (const [handle, content] of contents) this.#held.set(handle, content);
  }

  /** What was read for one request says nothing of the disk at the next. */
  forgetPiece(): void {
    this.#piece = undefined;
  }

  /** Fills the start of `buffer`, and gives the count of bytes. It throws if the file has changed on disk. */
  read(handle: number, position: number, buffer: Uint8Array): number {
    const { start, bytes } = this.#held.has(handle) ? this.#whole(handle) : this.#pieceWith(handle, position);
    const part = bytes.subarray(position - start, position - start + buffer.length);
    buffer.set(part);
    return part.length;
  }

  #whole(handle: number): Piece {
    const content = this.#held.get(handle);
    if (!content || content.byteLength !== this.files[handle]?.size) throw new Error("the file cannot be read");
    return { handle, start: 0, bytes: new Uint8Array(content) };
  }

  #pieceWith(handle: number, position: number): Piece {
    const last = this.#piece;
    if (last?.handle === handle && position >= last.start && position < last.start + last.bytes.length) return last;
    const slice = this.files[handle]?.slice(position, position + PIECE_BYTES);
    const fetched = slice && new Uint8Array(this.#reader.readAsArrayBuffer(slice));
    // Fewer bytes must never pass for the end of the file.
    if (!fetched || fetched.length !== slice.size) throw new Error("the file cannot be read");
    return (this.#piece = { handle, start: position, bytes: fetched });
  }
}

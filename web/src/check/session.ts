import { embedded } from "../embedded";
import type { Contents, Opening, Reply, Request } from "../messages";
import type { Answers, Question, Saveable } from "../views";
// oxlint-disable-next-line import/default -- Vite supplies it
import CoreWorker from "../worker/main?worker&inline";
import { BOXES, filesOf, takesOne, type Box, type Given } from "./given";

let module: Promise<ArrayBuffer> | undefined;

/** A worker that knows one `Given`. Once it is closed, no question to it is ever answered. */
export class Session {
  onProgress?: (bytesRead: number) => void;
  readonly #worker = new CoreWorker();
  readonly #files: { box: Box; content: Blob }[];
  #waiting?: { resolve(answer: unknown): void; reject(problem: Error): void };
  #failure?: Error;
  #latest: Promise<unknown>;
  #workerCanRead = true;
  #isClosed = false;

  constructor(given: Given) {
    this.#files = BOXES.flatMap((box) => filesOf(given[box]).map(({ content }) => ({ box, content })));
    this.#worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if ("bytesRead" in data) this.onProgress?.(data.bytesRead);
      else if ("answer" in data) this.#waiting?.resolve(data.answer);
      else this.#waiting?.reject(new Error(data.problem));
    };
    this.#worker.onerror = () => {
      this.#failure = new Error("this browser could not run the checks. Use a current one, or the command line");
      this.#waiting?.reject(this.#failure);
    };
    this.#latest = this.#open(given).catch((error: Error) => (this.#failure = error));
  }

  ask<Asked extends Question>(question: Asked): Promise<Answers[Asked["ask"]]> {
    return this.#inTurn(async () => {
      // Someone may have edited these since they last asked.
      if (question.ask === "reconcile") await this.#handOver(["statements"]);
      if (question.ask === "controls") await this.#handOver(["controls"]);
      if (question.ask === "review" && !this.#workerCanRead) await this.#handOver(["evidence"]);
      return this.#send({ question });
    }) as Promise<Answers[Asked["ask"]]>;
  }

  async save(save: Saveable): Promise<Blob> {
    return new Blob([(await this.#inTurn(() => this.#send({ save }))) as Uint8Array<ArrayBuffer>]);
  }

  close(): void {
    this.#isClosed = true;
    this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker.terminate();
  }

  async #open(given: Given): Promise<void> {
    module ??= embedded("module").arrayBuffer();
    const files = this.#files.map(({ content }) => content);
    this.#workerCanRead = (await this.#send({ module: await module, given: describe(given), files })) === true;
    if (!this.#workerCanRead) await this.#handOver(BOXES);
  }

  /** Reads the files of these boxes whole, for the worker. One that cannot be read fails there, when it is wanted. */
  async #handOver(boxes: readonly Box[]): Promise<void> {
    const hold: Contents = new Map();
    for (const [handle, { box, content }] of this.#files.entries()) {
      if (this.#isClosed || !boxes.includes(box)) continue;
      // oxlint-disable-next-line no-await-in-loop -- thousands at once would use up the browser's open files
      hold.set(handle, await content.arrayBuffer().catch(() => undefined));
    }
    await this.#send(
      { hold },
      [...hold.values()].filter((content) => content !== undefined),
    );
  }

  #inTurn(work: () => Promise<unknown>): Promise<unknown> {
    return (this.#latest = this.#latest.then(work, work));
  }

  #send(message: Opening | Request, transfer: ArrayBuffer[] = []): Promise<unknown> {
    if (this.#failure) return Promise.reject(this.#failure);
    return new Promise((resolve, reject) => {
      this.#waiting = { resolve, reject };
      this.#worker.postMessage(message, transfer);
    });
  }
}

/** Handles count the files in the order of `BOXES`. */
function describe(given: Given): string {
  let count = 0;
  const boxes = BOXES.map((box) => {
    const described = given[box].flatMap(({ owner, files }) =>
      files.map(({ name, origin, content }) => ({ handle: count++, name, origin, owner, size: content.size })),
    );
    return [box, takesOne(box) ? described[0] : described];
  });
  const { fingerprints, excluded, acceptedHere, rules } = given;
  return JSON.stringify({ ...Object.fromEntries(boxes), fingerprints, excluded, acceptedHere, rules });
}

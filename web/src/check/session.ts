import { embedded } from "../embedded";
import type { Opening, Reply, Request } from "../messages";
import type { Answers, Question, Saveable } from "../views";
// oxlint-disable-next-line import/default -- Vite supplies it
import CoreWorker from "../worker/main?worker&inline";
import { BOXES, takesOne, type Given } from "./given";

let module: Promise<ArrayBuffer> | undefined;

/** A worker that knows one `Given`. Once it is closed, no question to it is ever answered. */
export class Session {
  onProgress?: (bytesRead: number) => void;
  readonly #worker = new CoreWorker();
  readonly #waiting: { resolve(answer: unknown): void; reject(problem: Error): void }[] = [];
  readonly #opened: Promise<void>;

  constructor(given: Given) {
    module ??= embedded("module").arrayBuffer();
    this.#opened = module.then((module) => this.#worker.postMessage({ module, ...describe(given) } satisfies Opening));
    this.#worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if ("bytesRead" in data) this.onProgress?.(data.bytesRead);
      else if ("answer" in data) this.#waiting.shift()?.resolve(data.answer);
      else this.#waiting.shift()?.reject(new Error(data.problem));
    };
    this.#worker.onerror = () => {
      const problem = new Error("this browser could not run the checks. Use a current one, or the command line");
      for (const { reject } of this.#waiting.splice(0)) reject(problem);
    };
  }

  ask<Asked extends Question>(question: Asked): Promise<Answers[Asked["ask"]]> {
    return this.#send({ question }) as Promise<Answers[Asked["ask"]]>;
  }

  save(save: Saveable): Promise<Blob> {
    return this.#send({ save }) as Promise<Blob>;
  }

  close(): void {
    this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker.terminate();
  }

  #send(request: Request): Promise<unknown> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ resolve, reject });
      this.#opened.then(() => this.#worker.postMessage(request), reject);
    });
  }
}

function describe(given: Given): Omit<Opening, "module"> {
  const files: Blob[] = [];
  const boxes = BOXES.map((box) => {
    const described = given[box].flatMap(({ owner, files: inEntry }) =>
      inEntry.map(({ name, origin, content }) => {
        return { handle: files.push(content) - 1, name, origin, owner, size: content.size };
      }),
    );
    return [box, takesOne(box) ? described[0] : described];
  });
  const { fingerprints, excluded, rules } = given;
  return { files, given: JSON.stringify({ ...Object.fromEntries(boxes), fingerprints, excluded, rules }) };
}

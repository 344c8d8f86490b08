// What passes between the page and its worker.
import type { Question, Saveable } from "./views";

/** The first message. `given` is the JSON of given.rs, in which a file's `handle` is its place in `files`. */
export interface Opening {
  module: ArrayBuffer;
  given: string;
  files: Blob[];
}

export type Request = { question: Question } | { save: Saveable };

/** Each request gets an answer or a problem, in order. Progress may come before it. */
export type Reply = { answer: unknown } | { problem: string } | { bytesRead: number };

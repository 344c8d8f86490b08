// What passes between the page and its worker.
import type { Question, Saveable } from "./views";

/** The first message. `given` is the JSON of given.rs, in which a file's `handle` is its place in `files`. */
export interface Opening {
  module: ArrayBuffer;
  given: string;
  files: Blob[];
}

/** What the page itself has read of some files, by handle. */
export type Contents = Map<number, ArrayBuffer | undefined>;

export type Request = { question: Question } | { save: Saveable } | { hold: Contents };

/**
 * Each message gets an answer or a problem, in order. Progress may come before it.
 * The answer to the opening is whether the worker can read files.
 */
export type Reply = { answer: unknown } | { problem: string } | { bytesRead: number };

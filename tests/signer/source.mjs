// Repeatable ids, numbers and times.
import { sha256 } from "./canonical.mjs";

export class Source {
  #seed;
  #drawn = 0;
  #now;

  /**
   * @param {string | number} seed
   * @param {string} [start] where the clock begins
   */
  constructor(seed, start = "2026-11-24T04:30:00.000Z") {
    this.#seed = seed;
    this.#now = Date.parse(start);
  }

  #draw() {
    return sha256(`${this.#seed}:${this.#drawn++}`);
  }

  /** @returns {string} a UUID in the layout of version 4 */
  id() {
    return this.#draw().replace(/^(.{8})(.{4})(.{3})(.{3})(.{12}).*/, "$1-$2-4$3-a$4-$5");
  }

  /**
   * @param {number} least
   * @param {number} most
   * @returns {number}
   */
  integer(least, most) {
    return least + (Number.parseInt(this.#draw().slice(0, 12), 16) % (most - least + 1));
  }

  /**
   * @param {number} [milliseconds] how far to move the clock; by default a moment
   * @returns {string} the new time
   */
  tick(milliseconds = this.integer(2, 60)) {
    this.#now += milliseconds;
    return new Date(this.#now).toISOString();
  }
}

/**
 * @param {string} time
 * @param {number} milliseconds
 * @returns {string}
 */
export function later(time, milliseconds) {
  return new Date(Date.parse(time) + milliseconds).toISOString();
}

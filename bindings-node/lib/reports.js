"use strict";
// A report's own properties are exactly its printed form. All else is private, or on the prototype.

const { string } = require("./arguments.js");
const { strictMethods } = require("./arity.js");
const { CounterfoilError } = require("./errors.js");
const { Document, ask } = require("./native.js");

class Printed {
  #failure;

  /**
   * @param {string} printed
   * @param {string} failure why the report is not valid, in the core's words, or empty if it is
   */
  constructor(printed, failure) {
    Object.assign(this, JSON.parse(printed));
    this.#failure = failure;
  }

  requireValid() {
    if (this.#failure === "") return this;
    throw Object.defineProperty(new CounterfoilError("not_valid", this.#failure), "report", { value: this });
  }
}

class Report extends Printed {
  #signedContent;
  #signedRoot;

  /**
   * @param {string} printed
   * @param {string} failure
   * @param {string} signedContent
   * @param {string} signedRoot
   */
  constructor(printed, failure, signedContent, signedRoot) {
    super(printed, failure);
    this.#signedContent = signedContent;
    this.#signedRoot = signedRoot;
  }

  get signedContent() {
    return this.#signedContent || undefined;
  }

  /** @param {string} pointer */
  get(pointer) {
    const content = new Document(this.#signedContent);
    const [json] = ask({ signedValue: { content, root: this.#signedRoot, pointer: string(pointer, "the pointer") } });
    // Valid evidence holds only numbers that JavaScript can have written, so this loses no digit.
    return json === undefined ? undefined : JSON.parse(json);
  }
}

class AuditReport extends Printed {
  #state;

  /**
   * @param {string} printed
   * @param {string} failure
   * @param {Uint8Array} [state]
   */
  constructor(printed, failure, state) {
    super(printed, failure);
    this.#state = state;
  }

  get state() {
    return this.#state;
  }
}

class ExportReport extends Printed {}

class TimestampReport extends Printed {}

strictMethods(Printed);
strictMethods(Report);

// The core's answers as reports. Their members exist only at run time, where the tests hold them to the declarations.

/** @type {(answer: string[], at?: number) => any} */
const toReport = (answer, at = 0) => new Report(answer[at], answer[at + 1], answer[at + 2], answer[at + 3]);

/** @type {(answer: string[]) => any[]} */
const toReports = (answer) => Array.from({ length: answer.length / 4 }, (_, index) => toReport(answer, 4 * index));

/** @type {(answer: any[]) => any} */
const toAuditReport = ([printed, failure, state]) => new AuditReport(printed, failure, state);

/** @type {(answer: string[]) => any} */
const toExportReport = ([printed, failure]) => new ExportReport(printed, failure);

/** @type {(answer: string[]) => any} */
const toTimestampReport = ([printed, failure]) => new TimestampReport(printed, failure);

module.exports = {
  Report,
  AuditReport,
  ExportReport,
  TimestampReport,
  toReport,
  toReports,
  toAuditReport,
  toExportReport,
  toTimestampReport,
};

"use strict";
// A report's own properties are exactly its printed form. All else is private, or on the prototype.

const { string } = require("./arguments.js");
const { strictMethods } = require("./arity.js");
const { Document, ask } = require("./native.js");

class Printed {
  #printed;
  #check;

  /**
   * @param {string} printed
   * @param {string} check the request for the core's `require_valid` on this type of report
   */
  constructor(printed, check) {
    Object.assign(this, JSON.parse(printed));
    this.#printed = printed;
    this.#check = check;
  }

  requireValid() {
    try {
      ask({ [this.#check]: { printed: new Document(this.#printed) } });
    } catch (error) {
      throw Object.defineProperty(error, "report", { value: this });
    }
    return this;
  }
}

class Report extends Printed {
  #signedContent;
  #signedRoot;

  /**
   * @param {string} printed
   * @param {string} signedContent
   * @param {string} signedRoot
   */
  constructor(printed, signedContent, signedRoot) {
    super(printed, "requireValidReport");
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
   * @param {Uint8Array} [state]
   */
  constructor(printed, state) {
    super(printed, "requireValidAudit");
    this.#state = state;
  }

  get state() {
    return this.#state;
  }
}

class ExportReport extends Printed {
  /** @param {string} printed */
  constructor(printed) {
    super(printed, "requireValidExport");
  }
}

strictMethods(Printed);
strictMethods(Report);

// The core's answers as reports. Their members exist only at run time, where the tests hold them to the declarations.

/** @type {(answer: string[], at?: number) => any} */
const toReport = (answer, at = 0) => new Report(answer[at], answer[at + 1], answer[at + 2]);

/** @type {(answer: string[]) => any[]} */
const toReports = (answer) => Array.from({ length: answer.length / 3 }, (_, index) => toReport(answer, 3 * index));

/** @type {(answer: any[]) => any} */
const toAuditReport = ([printed, state]) => new AuditReport(printed, state);

/** @type {(answer: string[]) => any} */
const toExportReport = ([printed]) => new ExportReport(printed);

module.exports = { Report, AuditReport, ExportReport, toReport, toReports, toAuditReport, toExportReport };

// What results have beyond their printed members. The generator makes each class `XMethods` here the base of `X`.

import type { Limits } from "./reports.js";

export type Json = null | boolean | number | string | Json[] | { [name: string]: Json };

export type LimitsInForce = { readonly [Name in keyof Limits]-?: number };

declare class Printed {
  /** Throws a `CounterfoilError` with the code `not_valid` unless the verdict is `valid`. */
  requireValid(): this;
}

export class ReportMethods extends Printed {
  /** What was signed, as canonical JSON, on a valid report. */
  get signedContent(): string | undefined;
  /** The signed value at a JSON Pointer; undefined when the report is not valid or nothing signed is there. */
  get(pointer: string): Json | undefined;
}

export class AuditReportMethods extends Printed {
  /** The file to keep for the next period, whatever the verdict, if `saveState` asked for it. */
  get state(): Uint8Array | undefined;
}

export class ExportReportMethods extends Printed {}

export class TimestampReportMethods extends Printed {}

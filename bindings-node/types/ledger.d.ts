import type { Evidence } from "./index.js";
import type { AuditReport, ControlsReport, Reconciliation, Rows, Sample, Shown, Totals } from "./reports.js";

export interface QuestionOptions {
  /** Answer even though the audit failed, and so rows may be missing. Without it, that throws `not_valid`. */
  allowFailedAudit?: boolean | undefined;
}

/** Which rows an answer is about. */
export interface Selection extends QuestionOptions {
  /** From this date or time on. */
  since?: string | Date | undefined;
  /** Before this date or time. */
  until?: string | Date | undefined;
  /** Conditions such as `parameters.amount>5000`, which must all hold. */
  where?: readonly string[] | undefined;
}

/** The period whose rows are tested. */
export type ControlsOptions = Omit<Selection, "where">;

export interface TotalsOptions extends Selection {
  /** Count the rows that agree in these fields. */
  groupBy?: readonly string[] | undefined;
  /** Sum these fields exactly, apart for each outcome, verdict and currency. */
  sum?: readonly string[] | undefined;
}

/** The content of a CSV file or a workbook, or that of each of several. */
export type Statement = string | Uint8Array | readonly (string | Uint8Array)[];

export interface ReconcileOptions extends Selection {
  /** The column and the field that hold each transaction's key, as `COLUMN=FIELD`. */
  on: string;
  /** Each column that must agree with a field, in the same form. */
  compare?: readonly string[] | undefined;
  /** Compare only the lines that meet each `COLUMN OP VALUE`, such as `type=refund`. */
  only?: readonly string[] | undefined;
  /** Multiply each `COLUMN=FACTOR` before it is compared, such as `amount=0.01`. */
  scale?: readonly string[] | undefined;
  /** That of dates, and of times with no offset, such as `+05:30` or `Asia/Kolkata`. The default is UTC. */
  timezone?: string | undefined;
  /** How long after the signed time a line may be dated, such as `2d`. */
  lag?: string | undefined;
  /** For a date such as `02/11/2026`, if the others do not show it. */
  dateOrder?: "dmy" | "mdy" | undefined;
  /** That of CSV bytes which are not UTF-8 and have no byte-order mark, such as `windows-1252`. */
  encoding?: string | undefined;
}

/** `size` rows drawn by `seed`, or the transactions that have these `ids`. */
export type SampleOptions = Selection & {
  /** The ledger's inputs once more, from which the sample takes its `items`. */
  evidence?: readonly Evidence[] | undefined;
} & ({ size: number; seed: string; ids?: undefined } | { ids: readonly string[]; size?: undefined; seed?: undefined });

/** An audit, and a row for each transaction in its input. `Verifier.ledger` makes one. */
export class Ledger {
  private constructor();
  /** The audit's report, with its `state` if `saveState` asked for one. */
  get audit(): AuditReport;
  rows(options?: Selection): Rows;
  rowsAsync(options?: Selection): Promise<Rows>;
  totals(options?: TotalsOptions): Totals;
  totalsAsync(options?: TotalsOptions): Promise<Totals>;
  /** The story of the one transaction that has this id or target, or of the only one. */
  show(id?: string, options?: QuestionOptions): Shown;
  showAsync(id?: string, options?: QuestionOptions): Promise<Shown>;
  /** Compares the completed, valid rows with a statement. */
  reconcile(statement: Statement, options: ReconcileOptions): Reconciliation;
  reconcileAsync(statement: Statement, options: ReconcileOptions): Promise<Reconciliation>;
  sample(options: SampleOptions): Sample;
  sampleAsync(options: SampleOptions): Promise<Sample>;
  /** Tests the rows against the content of a file of controls, in TOML. */
  controls(controls: string | Uint8Array, options?: ControlsOptions): ControlsReport;
  controlsAsync(controls: string | Uint8Array, options?: ControlsOptions): Promise<ControlsReport>;
  /** Frees its memory. Its `audit`, its answers and questions already asked stay good, and a new question throws. */
  close(): void;
}

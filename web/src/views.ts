// What the page may ask bindings-wasm/src/page, and the answers. Every text in them is ready to be shown.
// presentation/src/view has the types of those that the command's reports share.

export type Verdict = "valid" | "invalid" | "unverifiable";
export type Severity = "error" | "warning" | "note";
export type Facts = [label: string, value: string][];

/** The first rows of a list. */
export interface List<Row> {
  total: number;
  rows: Row[];
}

export interface Conclusion {
  verdict: Verdict;
  headline: string;
  lines: string[];
  nextStep?: string | null;
}

export interface Finding {
  severity: Severity;
  code: string;
  message: string;
  place: string;
}

export interface Fault extends Finding {
  id: string;
  subject: string | null;
  acceptance: string | null;
  /** It is neither accepted nor cleared. */
  isOpen: boolean;
  /** The first that it is about. */
  file: string | null;
  /** The position of its transaction, if this evidence has a row for that. */
  story: number | null;
}

export interface ListedKey {
  key: {
    keyId?: string;
    algorithm: string;
    fingerprint: string;
    validFrom?: string;
    validUntil?: string;
    compromised?: boolean;
    compromisedFrom?: string;
  };
  /** Whether it has one of the fingerprints that were typed, if any were. */
  matches?: boolean | null;
  approver?: string;
}

export interface KeysView {
  keys: ListedKey[];
  approverKeys: ListedKey[];
  caution: string | null;
  problem: string | null;
}

export interface StoryView {
  title: string;
  verdict: Verdict;
  paragraphs: string[];
  details: Facts;
  timeline: List<{ time: string | null; shows: string; source: string }>;
  faults: List<Fault>;
}

export interface RecordView extends Conclusion {
  kind: "record";
  findings: List<Finding>;
  facts: Facts;
  story: StoryView | null;
  auditRemark: string | null;
  skipped: List<string>;
  notProved: string[];
  possibleExport?: string | null;
}

export interface Chart {
  legend: { outcome: string; label: string; count: number }[];
  geometry: {
    step: string;
    width: number;
    highest: number;
    first: string;
    last: string;
    undated: number;
    blocks: { left: number; width: number; top: number; count: number; outcome: string; start: string }[];
  };
}

/** Coordinates are percentages of the width. */
export interface Chain {
  name: string;
  extent: string;
  faults: string;
  dots: number[];
  links: [number, number][];
  gaps: [number, number][];
  marks: [number, string][];
}

export interface AuditView extends Conclusion {
  kind: "audit";
  figures: [label: string, count: number][];
  faultGroups: { title: string; meaning: string; faults: List<Fault> }[];
  chart: Chart | null;
  damagedChains: List<Chain>;
  intactChains: List<Chain>;
  openIntents: List<{ transaction: string; action: string; state: string; advice: string; request: string }>;
  resolvedIntents: List<{ transaction: string; action: string; statement: string }>;
  policies: List<{ name: string; version: string; status: string; contentHash: string }>;
  findings: List<Finding>;
  notes: List<string>;
  inputs: List<{ file: string; items: number; sha256: string; stamp: string | null }>;
  skipped: List<string>;
  states: string[];
  rules: Facts;
  notProved: string[];
  possibleExport?: string | null;
}

export interface Step {
  revision: number;
  title: string;
  time: string;
  marks: string[];
  warnings: string[];
  details: Facts;
  payload: string | null;
}

export interface ExportView extends Conclusion {
  facts: Facts;
  findings: List<Finding>;
  steps: List<Step>;
  successions: List<Facts>;
  objects: List<Facts>;
  notProved: string[];
}

export interface ReconciliationView extends Conclusion {
  columns: string[];
  discrepancies: List<string[]>;
}

export interface ControlEntry {
  id: string;
  result: "exception" | "untested";
  message: string;
  acceptance: string | null;
  transactions: List<[position: number, id: string]>;
}

export interface Control {
  id: string;
  title: string;
  status: "held" | "failed" | "incomplete";
  counts: [population: number, passed: number, exceptions: number, untested: number];
  facts: Facts;
  entries: List<ControlEntry>;
}

export interface ControlsView extends Conclusion {
  controls: List<Control>;
  digest: string;
}

export interface Period {
  since: string;
  until: string;
}

export type Column = "time" | "verdict" | "outcome" | "caller" | "action" | "target" | "amount";

export interface Query extends Period {
  /** Words, and conditions. */
  search: string;
  /** The field to show and add up. If it is empty, the usual one is taken. */
  amount: string;
  groupBy: string;
  sort: Column;
  descending: boolean;
  from: number;
  count: number;
}

export interface Row {
  position: number;
  id: string | null;
  time: string | null;
  verdict: Verdict;
  outcome: string;
  caller: string | null;
  action: string | null;
  target: string | null;
  parameters: string | null;
  amount: string | null;
}

export interface TableView extends List<Row> {
  /** How the search was understood. */
  selection: string;
  remarks: string[];
  amountField: string | null;
  totalColumns: string[];
  totals: List<string[]>;
}

export interface Scope {
  application: string;
  orchestration: string;
  earlierRoot: string;
  payloads: boolean;
}

export interface Pair {
  column: string;
  field: string;
  factor: string;
}

export type Reading = Record<"only" | "timezone" | "lag" | "dateOrder" | "encoding", string>;

export interface ReconcileForm extends Period {
  /** The first pairs lines with rows, and the others are compared. */
  pairs: Pair[];
  where: string;
  reading: Reading;
}

export type Examined =
  RecordView | AuditView | ({ kind: "notEvidence" } & Conclusion) | { kind: "needsScope"; file: string };

export type Question =
  | { ask: "keys" | "examine" | "audit" | "fields" | "inputsDigest" }
  | { ask: "review"; file: string; scope: Scope }
  | { ask: "table"; query: Query }
  | { ask: "story"; position: number }
  | { ask: "controls"; period: Period }
  | { ask: "headings"; encoding: string }
  | { ask: "reconcile"; form: ReconcileForm };

export interface Answers {
  keys: KeysView;
  examine: Examined;
  audit: AuditView;
  fields: string[];
  inputsDigest: string;
  review: ExportView;
  table: TableView;
  story: StoryView;
  controls: ControlsView;
  headings: string[];
  reconcile: ReconciliationView;
}

export interface Saveable {
  what:
    | "record"
    | "audit"
    | "review"
    | "state"
    | "acceptances"
    | "rows"
    | "totals"
    | "controls"
    | "workpaper"
    | "workpaperWorkbook"
    | "reconciliation"
    | "reconciliationPage"
    | "discrepancies";
  /** Of rows and totals. */
  query?: Query | undefined;
}

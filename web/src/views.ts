// What the page may ask bindings-wasm/src/page, and the answers. Every text in them is ready to be shown.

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
  transaction: string | null;
  acceptance: string | null;
  unreadFile: string | null;
}

export interface ListedKey {
  key: {
    keyId?: string;
    algorithm: string;
    fingerprint: string;
    validFrom?: string;
    validUntil?: string;
    compromised?: boolean;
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
  mayBeExport: boolean;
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
  blindSpots: string[];
  faultGroups: { title: string; meaning: string; faults: List<Fault> }[];
  chart: Chart | null;
  damagedChains: List<Chain>;
  intactChains: List<Chain>;
  openIntents: List<{ transaction: string; action: string; state: string; advice: string; request: string }>;
  resolvedIntents: List<{ transaction: string; action: string; statement: string }>;
  policies: List<{ name: string; version: string; status: string; contentHash: string }>;
  findings: List<Finding>;
  notes: List<string>;
  inputs: List<{ file: string; items: number; sha256: string }>;
  skipped: List<string>;
  states: string[];
  rules: string;
  hasState: boolean;
  notProved: string[];
  mayBeExport?: boolean;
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

export type Column = "time" | "verdict" | "outcome" | "caller" | "action" | "target";

export interface Query {
  search: string;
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
}

export interface Scope {
  application: string;
  orchestration: string;
  earlierRoot: string;
  payloads: boolean;
}

export interface Pairings {
  on: string;
  compare: string[];
  filter: { since: string | null; until: string | null; where: string[] };
}

export type Examined = RecordView | AuditView | { kind: "needsScope" };

export type Question =
  | { ask: "keys" | "examine" | "audit" | "fields" }
  | { ask: "review"; scope: Scope }
  | { ask: "table"; query: Query }
  | { ask: "storyAt"; position: number }
  | { ask: "storyOf"; fault: string }
  | { ask: "reconcile"; pairings: Pairings };

export interface Answers {
  keys: KeysView;
  examine: Examined;
  audit: AuditView;
  fields: string[];
  review: ExportView;
  table: List<Row>;
  storyAt: StoryView;
  storyOf: StoryView;
  reconcile: ReconciliationView;
}

export type Saveable = "record" | "audit" | "review" | "state" | "rows" | "discrepancies";

import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { nextState } from "../check/nextState";
import { useTask } from "../check/useTask";
import { Problem } from "../parts/Problem";
import type { Query, Saveable } from "../views";
import { useSurroundings } from "./context";
import { Working } from "./Working";

type What = Saveable["what"];

const FILES: Record<What, { label: string; name: string }> = {
  record: { label: "Save the report", name: "report.json" },
  audit: { label: "Save the report", name: "audit.json" },
  review: { label: "Save the review", name: "review.json" },
  state: { label: "Save the state", name: "audit.state" },
  acceptances: { label: "Save the acceptances", name: "accepted.json" },
  rows: { label: "Save the rows as CSV", name: "transactions.csv" },
  totals: { label: "Save the totals as CSV", name: "totals.csv" },
  controls: { label: "Save the result as JSON", name: "controls.json" },
  workpaper: { label: "Save the workpaper", name: "workpaper.html" },
  workpaperWorkbook: { label: "Save its workbook", name: "workpaper.xlsx" },
  reconciliationPage: { label: "Save the reconciliation", name: "reconciliation.html" },
  reconciliation: { label: "Save it as JSON", name: "reconciliation.json" },
  discrepancies: { label: "Save the discrepancies as CSV", name: "discrepancies.csv" },
};

interface Props {
  of: What[];
  /** That of the rows and totals on screen. */
  query?: Query;
  children?: ComponentChildren;
}

export function Saves({ of, query, children }: Props): JSX.Element {
  const { session, given } = useSurroundings();
  const saving = useTask<void>();
  const wantedRef = useRef<AbortController | undefined>(undefined);
  useEffect(() => () => wantedRef.current?.abort(), []);

  async function save(what: What): Promise<void> {
    wantedRef.current?.abort();
    const { signal } = (wantedRef.current = new AbortController());
    const file = await (what === "state" ? nextState(session, given, signal) : session.save({ what, query }));
    if (!signal.aborted) download(file, (given.example ? "example-" : "") + FILES[what].name);
  }
  function cancel(): void {
    wantedRef.current?.abort();
    saving.start();
  }
  return (
    <div class="saves screen-only">
      <div class="buttons">
        {of.map((what) => (
          <button key={what} type="button" onClick={() => saving.start(save(what))}>
            {FILES[what].label}
          </button>
        ))}
        {children}
      </div>
      {saving.isRunning && <Working label="Making the file" cancel={cancel} />}
      {saving.problem && <Problem title="Nothing was saved" message={saving.problem} />}
    </div>
  );
}

function download(file: Blob, name: string): void {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  // The browser may first ask where to save it.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function PrintButton(): JSX.Element {
  return (
    <button type="button" onClick={() => print()}>
      Print
    </button>
  );
}

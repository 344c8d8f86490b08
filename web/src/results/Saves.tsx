import type { ComponentChildren, JSX } from "preact";
import { useTask } from "../check/useTask";
import { Problem } from "../parts/Problem";
import type { Saveable } from "../views";
import { useSurroundings } from "./context";
import { Working } from "./Working";

const FILES: Record<Saveable, { label: string; name: string }> = {
  record: { label: "Save the report", name: "report.json" },
  audit: { label: "Save the report", name: "audit.json" },
  review: { label: "Save the review", name: "review.json" },
  rows: { label: "Save the rows as CSV", name: "transactions.csv" },
  state: { label: "Save the state", name: "audit.state" },
  discrepancies: { label: "Save the discrepancies as CSV", name: "discrepancies.csv" },
};

export function Saves({ of, children }: { of: Saveable[]; children?: ComponentChildren }): JSX.Element {
  const { session, given, cancel } = useSurroundings();
  const saving = useTask<void>();
  async function save(what: Saveable): Promise<void> {
    const href = URL.createObjectURL(await session.save(what));
    const download = (given.example ? "example-" : "") + FILES[what].name;
    Object.assign(document.createElement("a"), { href, download }).click();
    // The browser may first ask where to save it.
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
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

export function PrintButton(): JSX.Element {
  return (
    <button type="button" onClick={() => print()}>
      Print
    </button>
  );
}

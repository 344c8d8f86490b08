import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Change, Given } from "../check/given";
import type { Session } from "../check/session";
import type { Period, Query, ReconcileForm, Scope } from "../views";

/** What was typed and chosen, which outlasts a change of files, keys or acceptances. */
export interface Forms {
  scope: Scope;
  table: Query;
  controls: Period;
  reconcile: ReconcileForm & { isAsked: boolean };
  accepting: { by: string };
  /** The section in which the reader did something that began the audit again. */
  returnTo: { section: string };
}

export const PAGE_ROWS = 25;
export const BLANK_PAIR = { column: "", field: "", factor: "" };
const ALL_TIME = { since: "", until: "" };
export const BLANK_FORMS: Forms = {
  scope: { application: "", orchestration: "", earlierRoot: "", payloads: false },
  table: {
    ...ALL_TIME,
    search: "",
    amount: "",
    groupBy: "",
    sort: "time",
    descending: false,
    from: 0,
    count: PAGE_ROWS,
  },
  controls: ALL_TIME,
  reconcile: {
    ...ALL_TIME,
    pairs: [BLANK_PAIR, BLANK_PAIR],
    where: "",
    reading: { only: "", timezone: "", lag: "", dateOrder: "", encoding: "" },
    isAsked: false,
  },
  accepting: { by: "" },
  returnTo: { section: "" },
};

/** What every part of a finished check may use. */
export interface Surroundings {
  session: Session;
  given: Given;
  /** Those of the keys in use. */
  fingerprints: string[];
  change: Change;
  forms: Forms;
  fill<Name extends keyof Forms>(form: Name, changed: Partial<Forms[Name]>): void;
  /** Tells screen readers, until the function that it gives is called. */
  announce(text: string): () => void;
}

export const SurroundingsContext = createContext<Surroundings | undefined>(undefined);

export function useSurroundings(): Surroundings {
  const surroundings = useContext(SurroundingsContext);
  if (!surroundings) throw new Error("a result is shown only for a finished check");
  return surroundings;
}

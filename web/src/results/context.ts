import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Change, Given } from "../check/given";
import type { Session } from "../check/session";
import type { Scope } from "../views";

export interface ReconcileForm {
  /** The first pairs lines with rows, and the others are compared. */
  pairs: { column: string; field: string }[];
  since: string;
  until: string;
  where: string;
}

/** What was typed, which outlasts a change of files or keys. */
export interface Forms {
  scope: Scope;
  reconcile: ReconcileForm;
}

export const BLANK_PAIR = { column: "", field: "" };
export const BLANK_FORMS: Forms = {
  scope: { application: "", orchestration: "", earlierRoot: "", payloads: false },
  reconcile: { pairs: [BLANK_PAIR, BLANK_PAIR], since: "", until: "", where: "" },
};

/** What every part of a finished check may use. */
export interface Surroundings {
  session: Session;
  given: Given;
  /** Those of the keys in use. */
  fingerprints: string[];
  change: Change;
  cancel(): void;
  forms: Forms;
  setForms(forms: Forms): void;
}

export const SurroundingsContext = createContext<Surroundings | undefined>(undefined);

export function useSurroundings(): Surroundings {
  const surroundings = useContext(SurroundingsContext);
  if (!surroundings) throw new Error("a result is shown only for a finished check");
  return surroundings;
}

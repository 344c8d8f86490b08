import { useLayoutEffect, useState } from "preact/hooks";
import type { Examined, KeysView } from "../views";
import { NOTHING, type Given } from "./given";
import { refusalOf } from "./limits";
import { Session } from "./session";

export type Stage =
  | { is: "waiting" | "cancelled" }
  | { is: "working"; bytesRead: number }
  | { is: "refused"; problem: string }
  | { is: "done"; session: Session; view: Examined };

export interface Check {
  stage: Stage;
  keys: KeysView | undefined;
  cancel(): void;
}

/**
 * Checks what is given, and begins again whenever that changes.
 * Each result is kept with the `Given` that it is about, so not even one frame shows it beside other files.
 */
export function useCheck(given: Given): Check {
  const [latest, setLatest] = useState<{ given: Given; stage: Stage; session?: Session }>();
  const [listed, setListed] = useState<{ given: Given; keys: KeysView }>();

  useLayoutEffect(() => {
    if (!hasKeys(given)) return;
    const refusal = refusalOf(given);
    const session = new Session(refusal ? onlyKeysOf(given) : given);
    const reach = (stage: Stage): void => setLatest({ given, stage, session });
    const run = async (): Promise<void> => {
      const keys = await session.ask({ ask: "keys" });
      setListed({ given, keys });
      if (keys.problem) return reach({ is: "refused", problem: keys.problem });
      if (firstStage(given).is !== "working") return;
      session.onProgress = (bytesRead) => reach({ is: "working", bytesRead });
      const view = await session.ask({ ask: "examine" });
      session.onProgress = undefined;
      reach({ is: "done", session, view });
    };
    reach(firstStage(given));
    run().catch((error: Error) => reach({ is: "refused", problem: error.message }));
    return () => session.close();
  }, [given]);

  return {
    stage: latest?.given === given ? latest.stage : firstStage(given),
    keys: listed?.given === given ? listed.keys : listed && stillTrueOf(given, listed),
    cancel() {
      latest?.session?.close();
      setLatest({ given, stage: { is: "cancelled" } });
    },
  };
}

function firstStage(given: Given): Stage {
  const problem = refusalOf(given);
  if (problem) return { is: "refused", problem };
  return given.evidence.length > 0 && hasKeys(given) ? { is: "working", bytesRead: 0 } : { is: "waiting" };
}

const hasKeys = (given: Given): boolean => given.keys.length + given.approverKeys.length > 0;
const onlyKeysOf = ({ keys, fingerprints }: Given): Given => ({ ...NOTHING, keys, fingerprints });

/** Keeps the same keys in place while a fingerprint is typed, but not whether they matched. */
function stillTrueOf(given: Given, earlier: { given: Given; keys: KeysView }): KeysView {
  const keys = earlier.given.keys === given.keys ? earlier.keys.keys.map(({ key }) => ({ key })) : [];
  const approverKeys = earlier.given.approverKeys === given.approverKeys ? earlier.keys.approverKeys : [];
  return { keys, approverKeys, caution: null, problem: null };
}

import { withRule, type Given } from "./given";
import { Session } from "./session";

/**
 * The state for the next period. Keeping one makes the newest unfinished transactions pending, so it comes from an
 * audit of its own, in another worker, and the result on screen stays as it is.
 */
export async function nextState(shown: Session, given: Given, signal: AbortSignal): Promise<Blob> {
  if (given.rules.saveState) return shown.save({ what: "state" });
  const apart = new Session(withRule(given, "saveState", true));
  signal.addEventListener("abort", () => apart.close());
  try {
    await apart.ask({ ask: "examine" });
    const [first, second] = await Promise.all([shown, apart].map((session) => session.ask({ ask: "inputsDigest" })));
    if (first !== second) throw new Error("a file was changed after it was checked. Choose it again");
    return await apart.save({ what: "state" });
  } finally {
    apart.close();
  }
}

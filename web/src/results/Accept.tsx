import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { withoutAcceptance, type Given } from "../check/given";
import { Dialog } from "../parts/Dialog";
import { Notice } from "../parts/Notice";
import { asSentence, numeral } from "../parts/text";
import { TextField } from "../parts/TextField";
import { useSurroundings } from "./context";
import { Saves } from "./Saves";

interface Props {
  /** Of a fault, or of a control's entry. */
  id: string;
  message: string;
  /** Nobody has accounted for it yet. */
  isOpen: boolean;
  section: string;
}

/** Accepts it, or withdraws an acceptance that was made here. Either begins the audit again. */
export function Accept({ id, message, isOpen, section }: Props): JSX.Element | null {
  const { given, change, forms, fill } = useSurroundings();
  const [isAsking, setIsAsking] = useState(false);
  const [reason, setReason] = useState("");
  const { by } = forms.accepting;
  function auditAgain(changed: (given: Given) => Given): void {
    fill("returnTo", { section });
    change(changed);
  }
  function accept(event: Event): void {
    event.preventDefault();
    const acceptance = { id, by, reason, at: Date.now() };
    auditAgain((given) => ({ ...given, acceptedHere: [...given.acceptedHere, acceptance] }));
  }

  if (given.acceptedHere.some((acceptance) => acceptance.id === id)) {
    return (
      <button type="button" onClick={() => auditAgain((given) => withoutAcceptance(given, id))}>
        Withdraw
      </button>
    );
  }
  return !isOpen ? null : (
    <>
      <button type="button" onClick={() => setIsAsking(true)}>
        Accept
      </button>
      {isAsking && (
        <Dialog title="Accept this" class="narrow" onClose={() => setIsAsking(false)}>
          <p class={asSentence(message)}>{message}</p>
          <p class="faint">It stays listed, with your name and reason, and no longer decides the result.</p>
          <form onSubmit={accept}>
            <TextField label="Accepted by" required value={by} set={(by) => fill("accepting", { by })} />
            <TextField label="Reason" required value={reason} set={setReason} />
            <div class="buttons">
              <button type="submit" class="primary">
                Accept and check again
              </button>
            </div>
          </form>
        </Dialog>
      )}
    </>
  );
}

export function AcceptancesToSave(): JSX.Element | null {
  const count = useSurroundings().given.acceptedHere.length;
  return count === 0 ? null : (
    <Notice>
      <p>
        This result rests on {numeral(count)} {count === 1 ? "acceptance" : "acceptances"} made in this page, which
        stores nothing. Save the file, and give it to the next audit.
      </p>
      <Saves of={["acceptances"]} />
    </Notice>
  );
}

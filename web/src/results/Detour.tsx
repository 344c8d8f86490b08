import type { ComponentChildren, JSX } from "preact";
import { useBackStep } from "../parts/useBackStep";

/** A result that is shown in place of another, with the way back. */
export function Detour(props: { from: string; goBack(): void; children: ComponentChildren }): JSX.Element {
  useBackStep(props.goBack);
  return (
    <>
      <div class="buttons screen-only">
        <button type="button" onClick={props.goBack}>
          Back to {props.from}
        </button>
      </div>
      {props.children}
    </>
  );
}

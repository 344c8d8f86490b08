import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useBackStep } from "./useBackStep";

interface Props {
  title: string;
  class?: string;
  /** What stands beside the title. */
  marks?: ComponentChildren;
  buttons?: ComponentChildren;
  onClose(): void;
  children: ComponentChildren;
}

/** Its button, Escape and the browser's Back all close it. */
export function Dialog({ title, marks, buttons, onClose, children, ...attributes }: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const close = (): void => dialog.current?.close();
  useLayoutEffect(() => dialog.current?.showModal(), []);
  useBackStep(close);
  return (
    <dialog ref={dialog} aria-labelledby="dialog-title" onClose={onClose} {...attributes}>
      <div class="dialog-head">
        <h2 id="dialog-title">{title}</h2>
        {marks}
        <div class="buttons">
          <button type="button" onClick={close}>
            Close
          </button>
          {buttons}
        </div>
      </div>
      {children}
    </dialog>
  );
}

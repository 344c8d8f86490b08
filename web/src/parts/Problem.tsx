import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { bringIntoView } from "./bringIntoView";
import { Notice } from "./Notice";
import { visible } from "./text";

/** A mistake or a limit. It is no verdict, and must not look like one. */
export function Problem({ title, message }: { title: string; message: string }): JSX.Element {
  const parts = visible(message.replace(/\.$/, "")).split(/`(counterfoil [a-z -]+)`/);
  const alert = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => bringIntoView(alert.current), [message]);
  return (
    <div ref={alert} role="alert">
      <Notice>
        <b>{title}:</b> {parts.map((part, at) => (at % 2 === 1 ? <code key={at}>{part}</code> : part))}.
      </Notice>
    </div>
  );
}

import type { JSX } from "preact";
import type { Severity, Verdict } from "../views";
import { Icon } from "./Icon";

/** A verdict or a severity, as a word, a shape and a colour. */
export function Mark({ tone, label = tone }: { tone: Verdict | Severity; label?: string }): JSX.Element {
  return (
    <span class={`mark ${tone}`}>
      <Icon name={tone === "error" ? "invalid" : tone} />
      {label}
    </span>
  );
}

import type { JSX } from "preact";

/** The three verdicts differ in outline as well as in the sign inside. */
const PATHS = {
  valid: "M12 2.5a9.5 9.5 0 1 0 0 19 9.5 9.5 0 0 0 0-19ZM7.5 12.3l3.2 3.2 5.8-6.5",
  invalid: "M8 2.5h8L21.5 8v8L16 21.5H8L2.5 16V8ZM8.7 8.7l6.6 6.6m0-6.6-6.6 6.6",
  unverifiable: "M12 1.5 22.5 12 12 22.5 1.5 12ZM9.6 10a2.4 2.4 0 1 1 3.6 2.1c-.8.4-1.2.8-1.2 1.5m0 2.8v.1",
  warning: "M12 3 22 20.5H2ZM12 10v4.5m0 3v.1",
  note: "M4 4h16v16H4ZM12 11v5m0-8v.1",
  file: "M6 3h8l4 4v14H6ZM14 3v4h4",
  folder: "M3 5h7l2 2.5h9V19H3Z",
  counterfoil: "M2 5h20v14H2ZM8 7.5v1m0 3v1m0 3v1M12 12.2l2 2 4-4.4",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

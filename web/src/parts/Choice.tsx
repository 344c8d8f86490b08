import type { JSX } from "preact";

interface Props {
  label: string;
  /** What the empty value is called. */
  none: string;
  /** Each is its own label, or a value and its label. */
  options: (string | [value: string, label: string])[];
  value: string;
  set(value: string): void;
  required?: boolean;
}

/** A value that is no longer among the options stays in sight, since it is still what is asked. */
export function Choice({ label, none, options, value, set, required }: Props): JSX.Element {
  const labels = new Map([["", none], ...options.map((it): [string, string] => (Array.isArray(it) ? it : [it, it]))]);
  if (!labels.has(value)) labels.set(value, value);
  return (
    <label class={value ? "field" : "field screen-only"}>
      {label}
      <select required={required} onChange={(event) => set(event.currentTarget.value)}>
        {[...labels].map(([option, text]) => (
          <option key={option} value={option} selected={option === value}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

import type { JSX } from "preact";

interface Props {
  label: string;
  checked: boolean;
  set(checked: boolean): void;
}

export function Checkbox({ label, checked, set }: Props): JSX.Element {
  return (
    <label class={checked ? "checkbox" : "checkbox screen-only"}>
      <input type="checkbox" checked={checked} onChange={(event) => set(event.currentTarget.checked)} />
      {label}
    </label>
  );
}

import type { JSX } from "preact";

interface Props {
  label: string;
  value: string;
  set(value: string): void;
  placeholder?: string;
  required?: boolean;
}

/** The browser neither remembers the text nor sends it to a spelling service. */
export function TextField({ label, set, ...attributes }: Props): JSX.Element {
  return (
    <label class={attributes.value ? "field" : "field screen-only"}>
      {label}
      <input
        type="text"
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        pattern={attributes.required ? ".*\\S.*" : undefined}
        onInput={(event) => set(event.currentTarget.value)}
        {...attributes}
      />
    </label>
  );
}

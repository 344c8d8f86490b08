import type { JSX } from "preact";
import { size } from "../parts/text";

interface Props {
  label: string;
  /** Bytes, where the work can be measured in them. */
  done?: number;
  all?: number;
  cancel(): void;
}

export function Working({ label, done = 0, all = 0, cancel }: Props): JSX.Element {
  // After the last byte come the checks between items, whose length nothing tells.
  const isMeasured = done > 0 && done < all;
  return (
    <div class="working">
      <p>
        <b>{label}…</b> <span class="faint">{isMeasured && `${size(done)} of ${size(all)} read`}</span>
      </p>
      {isMeasured ? <progress aria-label={label} value={done} max={all} /> : <progress key="" aria-label={label} />}
      <button type="button" onClick={cancel}>
        Cancel
      </button>
    </div>
  );
}

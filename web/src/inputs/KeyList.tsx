import type { JSX } from "preact";
import { Listed } from "../parts/Listed";
import { Mark } from "../parts/Mark";
import type { ListedKey } from "../views";

export function KeyList({ keys }: { keys: ListedKey[] }): JSX.Element {
  return (
    <Listed list={{ total: keys.length, rows: keys }} first={6}>
      {(rows) => <ul class="keys">{rows.map(line)}</ul>}
    </Listed>
  );
}

function line({ key, matches, approver }: ListedKey): JSX.Element {
  return (
    <li>
      <p>
        <b>{[approver, key.keyId ?? "Any key id"].filter(Boolean).join(", ")}</b>{" "}
        <span class="faint">
          {key.algorithm}
          {key.validFrom && `, from ${key.validFrom}`}
          {key.validUntil && `, until ${key.validUntil}`}
        </span>{" "}
        {key.compromised && (
          <Mark
            tone="invalid"
            label={key.compromisedFrom ? `compromised from ${key.compromisedFrom}` : "compromised"}
          />
        )}
        {matches === true && <Mark tone="valid" label="matches" />}
        {matches === false && <Mark tone="invalid" label="does not match" />}
      </p>
      <code class="fingerprint">{key.fingerprint}</code>
    </li>
  );
}

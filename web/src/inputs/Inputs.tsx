import type { JSX } from "preact";
import { BOXES, withoutAcceptance, withRule, type Change, type Given, type Rule } from "../check/given";
import { Checkbox } from "../parts/Checkbox";
import { Notice } from "../parts/Notice";
import { visible } from "../parts/text";
import { TextField } from "../parts/TextField";
import type { KeysView } from "../views";
import { FileBox } from "./FileBox";
import { KeyList } from "./KeyList";

const RULES: [Rule, string][] = [
  ["saveState", "Another period follows, so the newest unfinished transactions are only pending"],
  ["complete", "This is the whole history, so all that the state knows must be in it"],
  ["acceptStarts", "Only warn of a chain that lacks its start, for a first audit of recent rows"],
  ["allowUnsigned", "Only warn of unsigned audit events"],
  ["failOnWarning", "Treat every warning as an error"],
  ["requireHybrid", "Require both Ed25519 and ML-DSA-65 on every Trust Record"],
];

interface Props {
  given: Given;
  change: Change;
  keys: KeysView | undefined;
}

export function Inputs({ given, change, keys }: Props): JSX.Element {
  const shared = { given, change };
  return (
    <div class="inputs">
      <div class="boxes main-boxes">
        <FileBox
          box="evidence"
          title="Evidence"
          hint="Drop a record, a folder, an archive or an orchestration export here, up to 1 GiB in all."
          canPaste
          {...shared}
        >
          {given.excluded.length > 0 && (
            <p class="left-out">
              Left out: {given.excluded.join(", ")}{" "}
              <button type="button" class="quiet" onClick={() => change((given) => ({ ...given, excluded: [] }))}>
                Put back
              </button>
            </p>
          )}
        </FileBox>
        <FileBox
          box="keys"
          title="Public keys"
          hint="Drop the gateway's public keys here: PEM, DER, JWK or a trust file. Get them from its operator, never from the evidence."
          canPaste
          {...shared}
        >
          <KeyList keys={keys?.keys ?? []} />
          {keys?.caution && <Notice>{keys.caution}</Notice>}
          {(given.keys.length > 0 || given.fingerprints) && (
            <TextField
              label="Compare with fingerprints obtained elsewhere"
              placeholder="sha256:…"
              value={given.fingerprints}
              set={(fingerprints) => change((given) => ({ ...given, fingerprints }))}
            />
          )}
        </FileBox>
      </div>
      <MoreInputs {...shared} keys={keys} />
    </div>
  );
}

function MoreInputs({ given, change, keys }: Props): JSX.Element {
  const shared = { given, change };
  const boxesInUse = BOXES.filter((box) => box !== "evidence" && box !== "keys" && given[box].length > 0);
  const inUse = boxesInUse.length + given.acceptedHere.length + RULES.filter(([rule]) => given.rules[rule]).length;
  return (
    <details class={inUse > 0 ? "more" : "more screen-only"}>
      <summary>
        More inputs and rules{" "}
        {inUse > 0 ? (
          <b class="count">{inUse} in use</b>
        ) : (
          <span class="faint">Policies, approvers' keys, controls, a statement, a state</span>
        )}
      </summary>
      <div class="boxes">
        <FileBox
          box="policies"
          title="Policies"
          hint="To make each decision again, and to compare with their approvals."
          {...shared}
        />
        <FileBox box="approverKeys" title="Approvers' keys" hint="To check people's approvals." canPaste {...shared}>
          <KeyList keys={keys?.approverKeys ?? []} />
        </FileBox>
        <FileBox
          box="controls"
          title="Controls"
          hint="What the business promised, in TOML, to test every transaction."
          canPaste
          {...shared}
        />
        <FileBox
          box="statements"
          title="Statement"
          hint="A provider's CSV files or workbooks, as downloaded, to reconcile."
          {...shared}
        />
        <FileBox box="state" title="State" hint="What the audit of the period before saved." {...shared} />
        <FileBox
          box="accepted"
          title="Acceptances"
          hint="The faults and exceptions that a person has accounted for."
          {...shared}
        >
          {given.acceptedHere.map(({ id, by, reason }) => (
            <p key={id}>
              Accepted here by {visible(by)}: {visible(reason)}{" "}
              <button type="button" class="quiet" onClick={() => change((given) => withoutAcceptance(given, id))}>
                Withdraw
              </button>
            </p>
          ))}
        </FileBox>
        <FileBox
          box="witnesses"
          title="Witnesses"
          hint="If a key leaked: states that you saved before the leak. What they saw stays valid."
          {...shared}
        />
        <FileBox
          box="timestampRoots"
          title="Timestamp roots"
          hint="The certificates that you trust for timestamps. Put each FILE.tsr under Evidence, beside its FILE."
          canPaste
          {...shared}
        />
        <fieldset class="rules">
          <legend>Rules</legend>
          {RULES.map(([rule, label]) => (
            <Checkbox
              key={rule}
              label={label}
              checked={given.rules[rule]}
              set={(holds) => change((given) => withRule(given, rule, holds))}
            />
          ))}
        </fieldset>
      </div>
    </details>
  );
}

import type { JSX } from "preact";
import { Bullets } from "../parts/Bullets";
import { FactList } from "../parts/FactList";
import { Grid } from "../parts/Grid";
import { Section } from "../parts/Section";
import { numeral } from "../parts/text";
import type { AuditView } from "../views";
import { Findings } from "./Findings";

/** All that ties an audit to its evidence. */
export function Basis({ view }: { view: AuditView }): JSX.Element {
  const code = (text: string): JSX.Element => <code>{text}</code>;
  const file = ({ file, stamp }: AuditView["inputs"]["rows"][number]): JSX.Element => (
    <div>
      {file}
      {stamp && <span class="detail">{stamp}</span>}
    </div>
  );
  return (
    <Section title="Basis">
      <Bullets of={view.states} />
      {view.skipped.total > 0 && <h3>Files not read as evidence</h3>}
      <Bullets of={view.skipped} />
      {view.policies.total > 0 && <h3>Policies</h3>}
      <Grid
        columns={["Policy", "Against its latest approval", "Content hash"]}
        list={view.policies}
        cells={(policy) => [`${policy.name} ${policy.version}`, policy.status, code(policy.contentHash)]}
      />
      <details>
        <summary>Files read ({numeral(view.inputs.total)})</summary>
        <Grid
          columns={["File", "Items", "SHA-256"]}
          list={view.inputs}
          cells={(input) => [file(input), numeral(input.items), code(input.sha256)]}
        />
      </details>
      <details class="screen-only">
        <summary>All findings ({numeral(view.findings.total)})</summary>
        <Findings list={view.findings} />
      </details>
      <details>
        <summary>Rules and limits applied</summary>
        <FactList facts={view.rules} />
      </details>
    </Section>
  );
}

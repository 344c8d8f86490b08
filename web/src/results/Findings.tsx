import type { ComponentChildren, JSX } from "preact";
import { Listed } from "../parts/Listed";
import { Mark } from "../parts/Mark";
import { asSentence } from "../parts/text";
import type { Fault, Finding, List } from "../views";

interface Props<Row> {
  list: List<Row>;
  actions?(row: Row): ComponentChildren;
}

/** Findings, or the faults that they add up to. */
export function Findings<Row extends Finding & Partial<Fault>>({ list, actions }: Props<Row>): JSX.Element {
  const line = (row: Row): JSX.Element => (
    <li key={row.id}>
      <div>
        <Mark tone={row.severity} /> <code class="code">{row.code}</code>
      </div>
      <div>
        <p class={`message ${asSentence(row.message)}`}>{row.message}</p>
        {row.acceptance && (
          <p>
            <b>{row.acceptance}</b>
          </p>
        )}
        <p class="faint small">{[row.subject, row.place.trim()].filter(Boolean).join(" · ")}</p>
        {row.id && (
          <p class="faint small">
            Fault <code class="fault-id">{row.id}</code>
          </p>
        )}
      </div>
      {actions && <div class="buttons">{actions(row)}</div>}
    </li>
  );
  return <Listed list={list}>{(rows) => <ul class="findings">{rows.map(line)}</ul>}</Listed>;
}

import type { JSX } from "preact";
import { Listed } from "../parts/Listed";
import { Mark } from "../parts/Mark";
import { Section } from "../parts/Section";
import { numeral } from "../parts/text";
import type { Chain, List } from "../views";

export function Chains({ damaged, intact }: { damaged: List<Chain>; intact: List<Chain> }): JSX.Element {
  const lines = (chains: Chain[]): JSX.Element => <ul class="chains">{chains.map(line)}</ul>;
  return (
    <Section title="Chains">
      {damaged.total + intact.total === 0 ? (
        <p>The evidence holds no chain.</p>
      ) : (
        <p class="faint">
          Each entry is signed with a link to the one before. A dot is an entry, × a missing or broken one, and Y a
          fork.
        </p>
      )}
      {damaged.total > 0 && <h3>Damaged: {numeral(damaged.total)}</h3>}
      <Listed list={damaged}>{lines}</Listed>
      {intact.total > 0 && (
        <>
          <h3>
            Intact: {numeral(intact.total)}
            {intact.rows.length < intact.total && <span class="faint">, of which these are the longest</span>}
          </h3>
          {lines(intact.rows)}
        </>
      )}
    </Section>
  );
}

function line({ name, extent, faults, dots, links, gaps, marks }: Chain): JSX.Element {
  const stroke = (kind: string, [from, to]: [number, number]): JSX.Element => (
    <line class={kind} x1={`${from}%`} x2={`${to}%`} y1="13" y2="13" />
  );
  return (
    <li>
      <p>
        {name} <span class="detail">Positions {extent}</span>
      </p>
      <svg class="chain" aria-hidden="true">
        {gaps.map((gap) => stroke("missing", gap))}
        {links.map((link) => stroke("link", link))}
        {dots.map((x, at) => (
          <circle key={at} cx={`${x}%`} cy="13" r="3.5" />
        ))}
        {marks.map(([x, mark], at) => (
          <text key={at} x={`${x}%`} y="19">
            {mark}
          </text>
        ))}
      </svg>
      {faults ? <Mark tone="invalid" label={faults} /> : <Mark tone="valid" label="intact" />}
    </li>
  );
}

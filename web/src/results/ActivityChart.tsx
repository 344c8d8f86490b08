import type { JSX } from "preact";
import { Section } from "../parts/Section";
import { numeral } from "../parts/text";
import type { Chart } from "../views";

export function ActivityChart({ chart }: { chart: Chart | null }): JSX.Element {
  return (
    <Section title="Activity">
      {chart ? <Figure {...chart} /> : <p>No valid item gives the time of a transaction.</p>}
    </Section>
  );
}

function Figure({ legend, geometry }: Chart): JSX.Element {
  const { step, width, highest, first, last, undated, blocks } = geometry;
  const labelOf = (outcome: string): string | undefined => legend.find((entry) => entry.outcome === outcome)?.label;
  return (
    <figure>
      <figcaption class="faint">
        Transactions per {step}, by outcome. The highest bar is {numeral(highest)}.
        {undated > 0 && ` Not drawn, for want of a signed time: ${numeral(undated)}.`}
      </figcaption>
      <svg
        class="activity"
        viewBox={`0 0 ${width} ${highest}`}
        preserveAspectRatio="none"
        role="img"
        aria-label="Transactions over time. The totals follow, and the table of transactions has each one."
      >
        {blocks.map(({ outcome, left, top, width, count, start }, at) => (
          <rect key={at} class={`as-${outcome}`} x={left} y={top} width={width} height={count}>
            <title>{`From ${start}: ${count} ${labelOf(outcome)}`}</title>
          </rect>
        ))}
      </svg>
      <p class="axis faint small">
        <span>{first}</span> <span>{last}</span>
      </p>
      <ul class="legend">
        {legend.map(({ outcome, label, count }) => (
          <li key={outcome}>
            <svg viewBox="0 0 1 1" aria-hidden="true">
              <rect class={`as-${outcome}`} width="1" height="1" rx="0.2" />
            </svg>
            <b>{numeral(count)}</b> {label}
          </li>
        ))}
      </ul>
    </figure>
  );
}

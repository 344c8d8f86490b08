import type { JSX } from "preact";
import { Bullets } from "../parts/Bullets";
import { FactList } from "../parts/FactList";
import { Listed } from "../parts/Listed";
import { Mark } from "../parts/Mark";
import { Section } from "../parts/Section";
import type { ExportView, Facts, List, Step } from "../views";
import { Banner } from "./Banner";
import { Findings } from "./Findings";
import { PrintButton, Saves } from "./Saves";

export function Review({ view }: { view: ExportView }): JSX.Element {
  return (
    <>
      <Banner of={view} />
      <Saves of={["review"]}>
        <PrintButton />
      </Saves>
      {view.findings.total > 0 && (
        <Section title="Findings">
          <Findings list={view.findings} />
        </Section>
      )}
      {view.verdict === "valid" && (
        <>
          <Section title="Scope and key">
            <FactList facts={view.facts} />
          </Section>
          <Section title="Timeline">
            <Listed list={view.steps} first={50}>
              {(steps) => <ol class="steps">{steps.map(line)}</ol>}
            </Listed>
          </Section>
          <Cards title="Successions" list={view.successions} />
          <Cards title="Collections" list={view.objects} />
          <Section title="What a verified export does not show">
            <Bullets of={view.notProved} />
          </Section>
        </>
      )}
    </>
  );
}

function line({ revision, title, time, marks, warnings, details, payload }: Step): JSX.Element {
  return (
    <li>
      <span class="revision">{revision}</span>
      <div>
        <b>{title}</b>
        <span class="detail">{[time, ...marks].join(" · ")}</span>
        {warnings.map((code) => (
          <Mark key={code} tone="warning" label={code} />
        ))}
      </div>
      <FactList facts={payload === null ? details : [...details, ["payload", payload]]} />
    </li>
  );
}

function Cards({ title, list }: { title: string; list: List<Facts> }): JSX.Element | null {
  return list.total === 0 ? null : (
    <Section title={title}>
      <Listed list={list}>{(rows) => rows.map((facts, at) => <FactList key={at} facts={facts} />)}</Listed>
    </Section>
  );
}

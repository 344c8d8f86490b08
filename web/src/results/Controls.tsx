import { Fragment, type JSX } from "preact";
import { useAnswer } from "../check/useAnswer";
import { FactList } from "../parts/FactList";
import { Grid } from "../parts/Grid";
import { Listed } from "../parts/Listed";
import { Mark } from "../parts/Mark";
import { Problem } from "../parts/Problem";
import { Section } from "../parts/Section";
import { asSentence, numeral } from "../parts/text";
import type { Control, ControlEntry } from "../views";
import { Accept } from "./Accept";
import { Banner } from "./Banner";
import { useSurroundings } from "./context";
import { PeriodFields } from "./PeriodFields";
import { Saves } from "./Saves";

const TONES = { held: "valid", failed: "invalid", incomplete: "unverifiable" } as const;

const cells = ({ id, title, status, counts }: Control): (string | JSX.Element)[] => [
  `${id}: ${title}`,
  <Mark key="status" tone={TONES[status]} label={status} />,
  ...counts.map(numeral),
];

export function Controls({ openStory }: { openStory(position: number): void }): JSX.Element {
  const { session, forms, fill } = useSurroundings();
  const { answer, problem, isCurrent } = useAnswer(session, { ask: "controls", period: forms.controls });
  const line = (entry: ControlEntry): JSX.Element => <Entry key={entry.id} entry={entry} openStory={openStory} />;
  return (
    <Section title="Controls">
      <div class="fields">
        <PeriodFields of={forms.controls} set={(changed) => fill("controls", changed)} />
      </div>
      {!isCurrent && <p class="faint">Testing the controls…</p>}
      {isCurrent && problem && <Problem title="No control was tested" message={problem} />}
      {isCurrent && answer && (
        <>
          <Banner of={answer} label="Result of the controls" staysPut />
          <Saves of={["workpaper", "workpaperWorkbook", "controls"]} />
          <Grid
            columns={["Control", "Status", "Population", "Passed", "Exceptions", "Untested"]}
            list={answer.controls}
            cells={cells}
          />
          {answer.controls.rows.map(({ id, title, facts, entries }) => (
            <Fragment key={id}>
              <h3>
                {id}: {title}
              </h3>
              <FactList facts={facts} />
              <Listed list={entries}>{(rows) => <ul class="findings">{rows.map(line)}</ul>}</Listed>
            </Fragment>
          ))}
          <p class="faint small">
            Result digest <code class="digest">{answer.digest}</code>
          </p>
        </>
      )}
    </Section>
  );
}

function Entry({ entry, openStory }: { entry: ControlEntry; openStory(position: number): void }): JSX.Element {
  const { id, result, message, acceptance, transactions } = entry;
  return (
    <li>
      <div>
        <Mark tone={result === "exception" && !acceptance ? "error" : "warning"} label={result} />
      </div>
      <div>
        <p class={`message ${asSentence(message)}`}>{message}</p>
        {acceptance && (
          <p>
            <b>{acceptance}</b>
          </p>
        )}
        <Listed list={transactions} first={5}>
          {(rows) =>
            rows.map(([position, transaction]) => (
              <p key={position} class="faint small">
                transaction {transaction}{" "}
                <button
                  type="button"
                  class="quiet"
                  aria-label={`Story of ${transaction}`}
                  onClick={() => openStory(position)}
                >
                  Story
                </button>
              </p>
            ))
          }
        </Listed>
        <p class="faint small">
          Id <code class="entry-id">{id}</code>
        </p>
      </div>
      <div class="buttons">
        <Accept id={id} message={message} isOpen={!acceptance} section="Controls" />
      </div>
    </li>
  );
}

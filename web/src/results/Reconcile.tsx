import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useAnswer } from "../check/useAnswer";
import { useTask } from "../check/useTask";
import { Checkbox } from "../parts/Checkbox";
import { Choice } from "../parts/Choice";
import { Grid } from "../parts/Grid";
import { Problem } from "../parts/Problem";
import { Section } from "../parts/Section";
import { TextField } from "../parts/TextField";
import type { Pair, Reading, ReconcileForm, ReconciliationView } from "../views";
import { Banner } from "./Banner";
import { BLANK_PAIR, useSurroundings } from "./context";
import { PeriodFields } from "./PeriodFields";
import { Saves } from "./Saves";
import { Working } from "./Working";

export function Reconcile(): JSX.Element {
  const { session, forms, fill } = useSurroundings();
  const form = forms.reconcile;
  const { answer: fields = [] } = useAnswer(session, { ask: "fields" });
  const headings = useAnswer(session, { ask: "headings", encoding: form.reading.encoding });
  const [typesHeadings, setTypesHeadings] = useState(false);
  const { start, ...result } = useTask<ReconciliationView>();
  // A result that was on screen before the audit began again is made again.
  const [earlier] = useState(form.isAsked ? form : undefined);
  const [isUnasked, setIsUnasked] = useState(true);
  useEffect(() => earlier && start(session.ask({ ask: "reconcile", form: earlier })), [session, earlier, start]);

  function edit(changed: Partial<ReconcileForm>): void {
    start();
    fill("reconcile", { ...changed, isAsked: false });
  }
  function submit(event: Event): void {
    event.preventDefault();
    setIsUnasked(false);
    fill("reconcile", { isAsked: true });
    start(session.ask({ ask: "reconcile", form }));
  }
  const problem = result.problem ?? headings.problem;
  return (
    <Section title="Reconciliation">
      <p class="faint">Completed, valid transactions are compared with the lines of the statement.</p>
      <form onSubmit={submit}>
        {form.pairs.map((pair, at) => (
          <PairFields
            key={at}
            pair={pair}
            isKey={at === 0}
            headings={typesHeadings ? undefined : (headings.answer ?? [])}
            fields={fields}
            set={(pair) => edit({ pairs: form.pairs.with(at, pair) })}
          />
        ))}
        <div class="fields">
          <PeriodFields of={form} set={edit} />
          <TextField
            label="Only transactions where (optional)"
            placeholder="Such as parameters.amount>5000"
            value={form.where}
            set={(where) => edit({ where })}
          />
        </div>
        <details>
          <summary>How to read the statement</summary>
          <ReadingFields of={form.reading} set={(changed) => edit({ reading: { ...form.reading, ...changed } })} />
          <Checkbox label="Type the headings myself" checked={typesHeadings} set={setTypesHeadings} />
        </details>
        <div class="buttons">
          <button type="submit" class="primary">
            Reconcile
          </button>
          <button type="button" onClick={() => edit({ pairs: [...form.pairs, BLANK_PAIR] })}>
            Compare another column
          </button>
        </div>
      </form>
      {result.isRunning && <Working label="Reconciling" cancel={() => edit({})} />}
      {problem && <Problem title="Nothing was reconciled" message={problem} />}
      {result.answer && <Outcome of={result.answer} staysPut={isUnasked} />}
    </Section>
  );
}

function Outcome({ of, staysPut }: { of: ReconciliationView; staysPut: boolean }): JSX.Element {
  const differs = of.discrepancies.total > 0;
  return (
    <>
      <Banner of={of} label="Result of reconciling" staysPut={staysPut} />
      <Saves of={["reconciliationPage", "reconciliation", ...(differs ? (["discrepancies"] as const) : [])]} />
      <Grid columns={of.columns} list={of.discrepancies} cells={(cells) => cells} />
    </>
  );
}

interface PairProps {
  pair: Pair;
  isKey: boolean;
  /** With none, a heading is typed. */
  headings: string[] | undefined;
  fields: string[];
  set(pair: Pair): void;
}

function PairFields({ pair, isKey, headings, fields, set }: PairProps): JSX.Element {
  const required = isKey || pair.column !== "" || pair.field !== "" || pair.factor !== "";
  const column = {
    label: isKey ? "The statement's column that identifies a line" : "A column to compare",
    required,
    value: pair.column,
    set: (column: string) => set({ ...pair, column }),
  };
  return (
    <div class={required ? "fields pair" : "fields pair screen-only"}>
      {headings ? <Choice {...column} none="Choose a column" options={headings} /> : <TextField {...column} />}
      <Choice
        label={isKey ? "The field that holds the same id" : "The field that it must equal"}
        none="Choose a field"
        options={fields}
        required={required}
        value={pair.field}
        set={(field) => set({ ...pair, field })}
      />
      {!isKey && (
        <TextField
          label="Multiply by (optional)"
          placeholder="Such as 0.01, for paise or cents"
          value={pair.factor}
          set={(factor) => set({ ...pair, factor })}
        />
      )}
    </div>
  );
}

function ReadingFields({ of, set }: { of: Reading; set(changed: Partial<Reading>): void }): JSX.Element {
  const text = (name: keyof Reading, label: string, example: string): JSX.Element => (
    <TextField
      label={label}
      placeholder={`Such as ${example}`}
      value={of[name]}
      set={(value) => set({ [name]: value })}
    />
  );
  return (
    <div class="fields">
      {text("only", "Only lines with", "type=refund; amount>0")}
      {text("timezone", "Time zone", "Asia/Kolkata")}
      {text("lag", "Lag after the signed time", "2d")}
      <Choice
        label="Order of dates"
        none="As the dates show"
        options={[
          ["dmy", "Day first"],
          ["mdy", "Month first"],
        ]}
        value={of.dateOrder}
        set={(dateOrder) => set({ dateOrder })}
      />
      {text("encoding", "Encoding", "windows-1252")}
    </div>
  );
}

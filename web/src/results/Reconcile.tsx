import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { useTask } from "../check/useTask";
import { Grid } from "../parts/Grid";
import { Problem } from "../parts/Problem";
import { Section } from "../parts/Section";
import { TextField } from "../parts/TextField";
import type { Pairings, ReconciliationView } from "../views";
import { Banner } from "./Banner";
import { BLANK_PAIR, useSurroundings, type ReconcileForm } from "./context";
import { Saves } from "./Saves";
import { Working } from "./Working";

type Pair = ReconcileForm["pairs"][number];

export function Reconcile(): JSX.Element {
  const { session, cancel, forms, setForms } = useSurroundings();
  const { answer: fields = [], start: loadFields } = useTask<string[]>();
  const result = useTask<ReconciliationView>();
  useEffect(() => loadFields(session.ask({ ask: "fields" })), [session, loadFields]);

  const form = forms.reconcile;
  function edit(changed: Partial<ReconcileForm>): void {
    result.start();
    setForms({ ...forms, reconcile: { ...form, ...changed } });
  }
  function submit(event: Event): void {
    event.preventDefault();
    result.start(session.ask({ ask: "reconcile", pairings: pairingsOf(form) }));
  }
  return (
    <Section title="Reconciliation">
      <p class="faint">Completed, valid transactions are compared with the lines of the statement.</p>
      <form onSubmit={submit}>
        {form.pairs.map((pair, at) => (
          <PairFields
            key={at}
            pair={pair}
            isKey={at === 0}
            fields={fields}
            set={(pair) => edit({ pairs: form.pairs.with(at, pair) })}
          />
        ))}
        <div class="fields">
          <TextField
            label="Since (optional)"
            placeholder="2026-11-01"
            value={form.since}
            set={(since) => edit({ since })}
          />
          <TextField
            label="Before (optional)"
            placeholder="2026-12-01"
            value={form.until}
            set={(until) => edit({ until })}
          />
          <TextField
            label="Only where (optional)"
            placeholder="parameters.amount>5000"
            value={form.where}
            set={(where) => edit({ where })}
          />
        </div>
        <div class="buttons">
          <button type="submit" class="primary">
            Reconcile
          </button>
          <button type="button" onClick={() => edit({ pairs: [...form.pairs, BLANK_PAIR] })}>
            Compare another column
          </button>
        </div>
      </form>
      {result.isRunning && <Working label="Reconciling" cancel={cancel} />}
      {result.problem && <Problem title="Nothing was reconciled" message={result.problem} />}
      <output class="for-screen-readers">{result.answer?.headline}</output>
      {result.answer && (
        <>
          <Banner of={result.answer} label="Result of reconciling" />
          <Grid columns={result.answer.columns} list={result.answer.discrepancies} cells={(cells) => cells} />
          {result.answer.discrepancies.total > 0 && <Saves of={["discrepancies"]} />}
        </>
      )}
    </Section>
  );
}

function pairingsOf({ pairs, since, until, where }: ReconcileForm): Pairings {
  const [on = "", ...compare] = pairs.filter((it) => it.column || it.field).map((it) => `${it.column}=${it.field}`);
  const filter = { since: since.trim() || null, until: until.trim() || null, where: where.trim() ? [where] : [] };
  return { on, compare, filter };
}

function PairFields(props: { pair: Pair; isKey: boolean; fields: string[]; set(pair: Pair): void }): JSX.Element {
  const { pair, isKey, fields, set } = props;
  const required = isKey || pair.column !== "" || pair.field !== "";
  return (
    <div class={required ? "fields" : "fields screen-only"}>
      <TextField
        label={isKey ? "The statement's column that identifies a line" : "A column to compare"}
        required={required}
        value={pair.column}
        set={(column) => set({ ...pair, column })}
      />
      <label class="field">
        {isKey ? "The field that holds the same id" : "The field that it must equal"}
        <select required={required} onChange={(event) => set({ ...pair, field: event.currentTarget.value })}>
          {["", ...fields].map((field) => (
            <option key={field} value={field} selected={field === pair.field}>
              {field || "Choose a field"}
            </option>
          ))}
        </select>
      </label>
    </div>
  );
}

import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { useAnswer } from "../check/useAnswer";
import { Choice } from "../parts/Choice";
import { Grid } from "../parts/Grid";
import { Mark } from "../parts/Mark";
import { Notice } from "../parts/Notice";
import { Problem } from "../parts/Problem";
import { Section } from "../parts/Section";
import { numeral } from "../parts/text";
import { TextField } from "../parts/TextField";
import type { Column, List, Query, Row, TableView } from "../views";
import { PAGE_ROWS, useSurroundings } from "./context";
import { PeriodFields } from "./PeriodFields";
import { Saves } from "./Saves";

const COLUMNS: [Column, string][] = [
  ["time", "Time (UTC)"],
  ["verdict", "Verdict"],
  ["outcome", "Outcome"],
  ["caller", "Caller"],
  ["action", "Action"],
  ["target", "Target"],
  ["amount", "Amount"],
];

/** The worker selects, sorts and adds up, and the page holds only the rows in sight. */
export function Transactions({ openStory }: { openStory(position: number): void }): JSX.Element {
  const { session, forms, fill } = useSurroundings();
  const query = forms.table;
  const { asked, answer: table, problem, isCurrent } = useAnswer(session, { ask: "table", query });
  const edit = (changed: Partial<Query>): void => fill("table", { from: 0, ...changed });
  // Other evidence may have fewer rows than the page that was open.
  const isPastTheEnd = isCurrent && query.from > 0 && table?.rows.length === 0;
  useEffect(() => {
    if (isPastTheEnd) edit({});
  });
  const sortBy = (sort: Column): void => edit({ sort, descending: sort === query.sort && !query.descending });
  const order = query.descending ? "descending" : "ascending";
  return (
    <Section title="Transactions">
      <Tools query={query} amountField={table?.amountField} edit={edit} />
      {problem && <Problem title="No rows were chosen" message={problem} />}
      {table && table.remarks.length > 0 && <Notice>{table.remarks.join(" ")}</Notice>}
      {table && <Totals table={table} />}
      {table && asked && (
        <div class="table-tools">
          <Saves of={["rows", "totals"]} query={asked.query} />
          <Pager list={table} from={asked.query.from} turnTo={(from) => edit({ from })} />
        </div>
      )}
      <table class="transactions" aria-busy={!isCurrent} hidden={problem !== undefined}>
        <thead>
          <tr>
            {COLUMNS.map(([column, label]) => (
              <th key={column} scope="col" class={column} aria-sort={column === query.sort ? order : undefined}>
                <button type="button" onClick={() => sortBy(column)}>
                  {label}
                </button>
              </th>
            ))}
            <th scope="col" class="for-story">
              <span class="for-screen-readers">Story</span>
            </th>
          </tr>
        </thead>
        <tbody>
          {table?.rows.map((row) => (
            <Line key={row.position} row={row} open={() => openStory(row.position)} />
          ))}
        </tbody>
      </table>
    </Section>
  );
}

interface ToolsProps {
  query: Query;
  amountField: string | null | undefined;
  edit(changed: Partial<Query>): void;
}

function Tools({ query, amountField, edit }: ToolsProps): JSX.Element {
  const { answer: fields = [] } = useAnswer(useSurroundings().session, { ask: "fields" });
  return (
    <div class="fields selection">
      <TextField
        label="Search, or give conditions"
        placeholder="An id, or parameters.amount>5000"
        value={query.search}
        set={(search) => edit({ search })}
      />
      <PeriodFields of={query} set={edit} />
      <Choice
        label="The amount is in"
        none="Choose a field"
        options={fields.filter((field) => /^(parameters|response)\./.test(field))}
        value={query.amount || (amountField ?? "")}
        set={(amount) => edit({ amount })}
      />
      <Choice
        label="Also total by"
        none="Nothing else"
        options={fields}
        value={query.groupBy}
        set={(groupBy) => edit({ groupBy })}
      />
    </div>
  );
}

function Totals({ table }: { table: TableView }): JSX.Element {
  return (
    <div class="totals">
      <h3>
        Totals: <span class="faint">{table.selection}</span>
      </h3>
      <Grid columns={table.totalColumns} list={table.totals} cells={(cells) => cells} />
    </div>
  );
}

function Line({ row, open }: { row: Row; open(): void }): JSX.Element {
  return (
    <tr>
      <td data-column="Time (UTC)" class="time">
        {row.time?.slice(0, 19).replace("T", " ")}
      </td>
      <td data-column="Verdict">
        <Mark tone={row.verdict} />
      </td>
      <td data-column="Outcome">{row.outcome}</td>
      <td data-column="Caller">{row.caller}</td>
      <td data-column="Action">{row.action}</td>
      <td data-column="Target">
        <div>
          {row.target}
          <span class="detail brief">{row.parameters || row.id}</span>
        </div>
      </td>
      <td data-column="Amount" class="amount">
        {row.amount}
      </td>
      <td class="for-story">
        <button type="button" aria-label={`Story of ${row.id ?? "a transaction with no id"}`} onClick={open}>
          Story
        </button>
      </td>
    </tr>
  );
}

function Pager({ list, from, turnTo }: { list: List<Row>; from: number; turnTo(from: number): void }): JSX.Element {
  const end = from + list.rows.length;
  // A disabled button would drop the keyboard's focus.
  const button = (label: string, to: number): JSX.Element => {
    const isPossible = to >= 0 && to < list.total;
    return (
      <button type="button" aria-disabled={!isPossible} onClick={() => isPossible && turnTo(to)}>
        {label}
      </button>
    );
  };
  return (
    <div class="buttons pager">
      <output class="faint">
        {list.total > 0 ? `${numeral(from + 1)} to ${numeral(end)} of ${numeral(list.total)}` : "No transaction found"}
      </output>
      {list.total > PAGE_ROWS && button("Previous", from - PAGE_ROWS)}
      {list.total > PAGE_ROWS && button("Next", from + PAGE_ROWS)}
    </div>
  );
}

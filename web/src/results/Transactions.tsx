import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Mark } from "../parts/Mark";
import { Notice } from "../parts/Notice";
import { Problem } from "../parts/Problem";
import { Section } from "../parts/Section";
import { numeral } from "../parts/text";
import { TextField } from "../parts/TextField";
import type { Column, List, Query, Row } from "../views";
import { useSurroundings } from "./context";

const PAGE_ROWS = 25;
const COLUMNS: [Column, string][] = [
  ["time", "Time (UTC)"],
  ["verdict", "Verdict"],
  ["outcome", "Outcome"],
  ["caller", "Caller"],
  ["action", "Action"],
  ["target", "Target"],
];

interface Props {
  remarks: string[];
  openStoryAt(position: number): void;
}

/** The worker searches and sorts, and the page holds only the rows in sight. */
export function Transactions({ remarks, openStoryAt }: Props): JSX.Element {
  const { session } = useSurroundings();
  const [query, setQuery] = useState<Query>({ search: "", sort: "time", descending: false, from: 0, count: PAGE_ROWS });
  const [found, setFound] = useState<List<Row> & { query: Query }>();
  const [problem, setProblem] = useState<string>();
  useEffect(() => {
    session.ask({ ask: "table", query }).then(
      (list) => setFound({ ...list, query }),
      (error: Error) => setProblem(error.message),
    );
  }, [session, query]);

  const sortBy = (sort: Column): void =>
    setQuery({ ...query, sort, descending: sort === query.sort && !query.descending, from: 0 });
  const order = query.descending ? "descending" : "ascending";
  return (
    <Section title="Transactions">
      {remarks.length > 0 && <Notice>{remarks.join(" ")}</Notice>}
      {problem && <Problem title="There is no table" message={problem} />}
      <div class="table-tools">
        <TextField
          label="Search"
          placeholder="An id, caller, target, amount or verdict"
          value={query.search}
          set={(search) => setQuery({ ...query, search, from: 0 })}
        />
        {found && <Pager list={found} from={found.query.from} turnTo={(from) => setQuery({ ...query, from })} />}
      </div>
      <table class="transactions" aria-busy={found?.query !== query}>
        <thead>
          <tr>
            {COLUMNS.map(([column, label]) => (
              <th key={column} scope="col" aria-sort={column === query.sort ? order : undefined}>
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
          {found?.rows.map((row) => (
            <Line key={row.position} row={row} open={() => openStoryAt(row.position)} />
          ))}
        </tbody>
      </table>
    </Section>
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
          <code class="detail brief">{row.parameters ? withBreaks(row.parameters) : row.id}</code>
        </div>
      </td>
      <td class="for-story">
        <button type="button" aria-label={`Story of ${row.id ?? "a transaction with no id"}`} onClick={open}>
          Story
        </button>
      </td>
    </tr>
  );
}

/** Lets a line break between members, and not within one. */
const withBreaks = (json: string): (string | JSX.Element)[] =>
  json.split(/(?<=,)(?=")/).flatMap((member, at) => [member, <wbr key={at} />]);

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

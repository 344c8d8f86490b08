import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { List } from "../views";
import { numeral } from "./text";
import { usePrinting } from "./usePrinting";

const MORE_ROWS = 100;

interface Props<Row> {
  list: List<Row>;
  first?: number;
  children(rows: Row[]): ComponentChildren;
}

/** Shows a list's first rows, and always says how many it leaves out. */
export function Listed<Row>({ list, first = 20, children }: Props<Row>): JSX.Element {
  const [count, setCount] = useState(first);
  const rows = usePrinting() ? list.rows : list.rows.slice(0, count);
  return (
    <>
      {rows.length > 0 && children(rows)}
      {rows.length < list.total && (
        <p class="rest faint">
          These are {numeral(rows.length)} of {numeral(list.total)}.{" "}
          {rows.length < list.rows.length ? (
            <button type="button" onClick={() => setCount(count + MORE_ROWS)}>
              Show more
            </button>
          ) : (
            "The file that you can save has them all."
          )}
        </p>
      )}
    </>
  );
}

import type { ComponentChildren, JSX } from "preact";
import type { List } from "../views";
import { Listed } from "./Listed";

interface Props<Row> {
  columns: string[];
  list: List<Row>;
  cells(row: Row): ComponentChildren[];
}

/** A table. On a phone each row is a card, whose cells take their names from `data-column`. */
export function Grid<Row>({ columns, list, cells }: Props<Row>): JSX.Element {
  return (
    <Listed list={list}>
      {(rows) => (
        <table>
          <thead>
            <tr>
              {columns.map((column) => (
                <th key={column} scope="col">
                  {column}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row, at) => (
              <tr key={at}>
                {cells(row).map((cell, column) => (
                  <td key={column} data-column={columns[column]}>
                    {cell}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </Listed>
  );
}

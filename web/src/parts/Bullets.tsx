import type { JSX } from "preact";
import type { List } from "../views";
import { Listed } from "./Listed";

export function Bullets({ of }: { of: string[] | List<string> }): JSX.Element {
  return (
    <Listed list={Array.isArray(of) ? { total: of.length, rows: of } : of}>
      {(rows) => (
        <ul class="bullets">
          {rows.map((text, at) => (
            <li key={at}>{text}</li>
          ))}
        </ul>
      )}
    </Listed>
  );
}

import type { JSX } from "preact";
import type { Facts } from "../views";

export function FactList({ facts }: { facts: Facts }): JSX.Element {
  return (
    <dl class="facts">
      {facts.map(([label, value], at) => (
        <div key={at}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { BOXES, NOTHING } from "./check/given";
import { useCheck } from "./check/useCheck";
import { Inputs } from "./inputs/Inputs";
import { ExampleBanner, ExampleOffer, Welcome } from "./inputs/Welcome";
import { Icon } from "./parts/Icon";
import { Result } from "./results/Result";

/** scripts/assemble.mjs defines it. */
declare const VERSION: string;

export function App(): JSX.Element {
  const [given, change] = useState(NOTHING);
  const check = useCheck(given);
  const isBlank = !given.example && BOXES.every((box) => given[box].length === 0);
  return (
    <div class={isBlank ? "page blank" : "page"}>
      <header class="masthead">
        <h1>
          <Icon name="counterfoil" /> Counterfoil
        </h1>
        <p class="faint screen-only">Nothing leaves this device</p>
        {!isBlank && (
          <button type="button" onClick={() => change(NOTHING)}>
            Start again
          </button>
        )}
      </header>
      <main>
        {isBlank && <Welcome />}
        {given.example && <ExampleBanner example={given.example} change={change} />}
        <Inputs given={given} change={change} keys={check.keys} />
        {isBlank && <ExampleOffer change={change} />}
        {/* The key makes it forget what was typed into its forms. */}
        <Result key={isBlank} given={given} change={change} check={check} />
      </main>
      <footer>
        Counterfoil {VERSION} is independent of Parmana and CarryFrame. What it shows, prints or saves is not signed.
      </footer>
    </div>
  );
}

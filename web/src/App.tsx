import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { BOXES, NOTHING } from "./check/given";
import { useCheck } from "./check/useCheck";
import { Inputs } from "./inputs/Inputs";
import { ExampleBanner, ExampleOffer, Welcome } from "./inputs/Welcome";
import { Icon } from "./parts/Icon";
import { Result } from "./results/Result";

/** scripts/assemble.mjs defines it. */
declare const VERSION: string;

const LOSES_ACCEPTANCES = "Start again? The acceptances made here are lost, unless you have saved them.";

/** A new key makes the page forget all that was given, typed or pasted. */
export function App(): JSX.Element {
  const [start, setStart] = useState(0);
  return <Page key={start} startAgain={() => setStart(start + 1)} />;
}

function Page({ startAgain }: { startAgain(): void }): JSX.Element {
  const [given, change] = useState(NOTHING);
  const check = useCheck(given);
  const isBlank = !given.example && given.acceptedHere.length === 0 && BOXES.every((box) => given[box].length === 0);
  useWarningOnLeaving(!isBlank && !given.example);
  const startIfSure = (): void => {
    if (given.acceptedHere.length === 0 || confirm(LOSES_ACCEPTANCES)) startAgain();
  };
  return (
    <div class={isBlank ? "page blank" : "page"}>
      <header class="masthead">
        <h1>
          <Icon name="counterfoil" /> Counterfoil
        </h1>
        <p class="faint screen-only">Nothing leaves this device</p>
        {!isBlank && (
          <button type="button" onClick={startIfSure}>
            Start again
          </button>
        )}
      </header>
      <main>
        {isBlank && <Welcome />}
        <Inputs given={given} change={change} keys={check.keys} />
        {isBlank && <ExampleOffer change={change} />}
        {given.example && <ExampleBanner example={given.example} change={change} leave={startAgain} />}
        {/* The key makes it forget what was typed into its forms. */}
        <Result key={isBlank || given.example?.subject} given={given} change={change} check={check} />
      </main>
      <footer>
        Counterfoil {VERSION} is independent of Parmana and CarryFrame. What it shows, prints or saves is not signed.
      </footer>
    </div>
  );
}

/** The page stores nothing, so leaving it ends the work. */
function useWarningOnLeaving(hasWork: boolean): void {
  useEffect(() => {
    const listening = new AbortController();
    if (hasWork) addEventListener("beforeunload", (event) => event.preventDefault(), listening);
    return () => listening.abort();
  }, [hasWork]);
}

import type { JSX } from "preact";
import { type Change, type Example } from "../check/given";
import { loadExample } from "./example";

const show = (example: Example, change: Change): void => void loadExample(example).then((given) => change(() => given));

export function Welcome(): JSX.Element {
  return (
    <div class="welcome">
      <p class="motto">Is this evidence genuine, and what did the agents do?</p>
      <p>
        Counterfoil checks the signed records that AI-agent gateways such as Parmana and CarryFrame leave, with public
        keys alone. It works on this device, and sends and stores nothing.
      </p>
    </div>
  );
}

export function ExampleOffer({ change }: { change: Change }): JSX.Element {
  return (
    <section class="offer" aria-label="Examples">
      <p>
        <b>No evidence at hand?</b> Try a made-up example, then tamper with it.
      </p>
      <div class="buttons">
        <button type="button" class="primary" onClick={() => show({ subject: "record", isTampered: false }, change)}>
          Check one refund
        </button>
        <button type="button" class="primary" onClick={() => show({ subject: "day", isTampered: false }, change)}>
          Audit a day
        </button>
      </div>
    </section>
  );
}

const TAMPERING = {
  record: "The refund's amount has been changed from 1250.5 to 12505.",
  day: "Entries have been changed, added and removed in six places.",
};

export function ExampleBanner({
  example,
  change,
  leave,
}: {
  example: Example;
  change: Change;
  leave(): void;
}): JSX.Element {
  return (
    <section class="example" aria-label="Example">
      <p>
        <b>This is an example:</b> made-up evidence, with a key of its own.{" "}
        {example.isTampered && TAMPERING[example.subject]}
      </p>
      <div class="buttons">
        <button
          type="button"
          class="primary"
          onClick={() => show({ ...example, isTampered: !example.isTampered }, change)}
        >
          {example.isTampered ? "Undo the tampering" : "Tamper with it"}
        </button>
        <button type="button" onClick={leave}>
          Leave the example
        </button>
      </div>
    </section>
  );
}

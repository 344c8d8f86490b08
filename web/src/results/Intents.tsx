import type { JSX } from "preact";
import { Grid } from "../parts/Grid";
import { Section } from "../parts/Section";
import type { AuditView } from "../views";

interface Props {
  open: AuditView["openIntents"];
  resolved: AuditView["resolvedIntents"];
}

const withDetail = (text: string, detail: string, classes = "detail"): JSX.Element => (
  <div>
    {text}
    <code class={classes}>{detail}</code>
  </div>
);

export function Intents({ open, resolved }: Props): JSX.Element {
  return (
    <Section title="Open intents">
      <p class={open.total > 0 ? "faint" : undefined}>
        {open.total > 0 ? "The gateway was about to act on each of these, and no record says how it ended." : "None."}
      </p>
      <Grid
        columns={["Action", "State (unsigned)", "Next step"]}
        list={open}
        cells={(it) => [
          withDetail(it.action, it.transaction),
          it.state,
          withDetail(it.advice, it.request, "detail screen-only"),
        ]}
      />
      {resolved.total > 0 && <h3>Resolved by a person's unsigned statement</h3>}
      <Grid
        columns={["Action", "Statement"]}
        list={resolved}
        cells={(it) => [withDetail(it.action, it.transaction), it.statement]}
      />
    </Section>
  );
}

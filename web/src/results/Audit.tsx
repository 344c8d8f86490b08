import { Fragment, type JSX } from "preact";
import { withRule } from "../check/given";
import { useTask } from "../check/useTask";
import { Bullets } from "../parts/Bullets";
import { Section } from "../parts/Section";
import { numeral } from "../parts/text";
import type { AuditView, Fault, StoryView } from "../views";
import { ActivityChart } from "./ActivityChart";
import { Banner } from "./Banner";
import { Basis } from "./Basis";
import { Chains } from "./Chains";
import { useSurroundings } from "./context";
import { Findings } from "./Findings";
import { Intents } from "./Intents";
import { Reconcile } from "./Reconcile";
import { PrintButton, Saves } from "./Saves";
import { StoryDialog } from "./Story";
import { Transactions } from "./Transactions";

const SECTIONS = ["Faults", "Reconciliation", "Activity", "Chains", "Open intents", "Transactions", "Basis"];
const STATEMENT_IS_APART = "This verdict says nothing of the statement, which is compared under Reconciliation.";

export function Audit({ view }: { view: AuditView }): JSX.Element {
  const { session, given, change } = useSurroundings();
  const story = useTask<StoryView>();
  const openStoryOf = (fault: string): void => story.start(session.ask({ ask: "storyOf", fault }));
  const hasStatement = given.statement.length > 0;
  return (
    <>
      <Banner of={hasStatement ? { ...view, lines: [...view.lines, STATEMENT_IS_APART] } : view} />
      <dl class="figures">
        {view.figures.map(([label, count]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{numeral(count)}</dd>
          </div>
        ))}
      </dl>
      <div class="toolbar">
        <Contents titles={SECTIONS.filter((title) => hasStatement || title !== "Reconciliation")} />
        <Saves of={view.hasState ? ["audit", "rows", "state"] : ["audit", "rows"]}>
          {!view.hasState && (
            <button type="button" onClick={() => change((given) => withRule(given, "saveState", true))}>
              Audit again for a state
            </button>
          )}
          <PrintButton />
        </Saves>
      </div>
      <Faults groups={view.faultGroups} openStoryOf={openStoryOf} />
      {hasStatement && <Reconcile />}
      <ActivityChart chart={view.chart} />
      <Chains damaged={view.damagedChains} intact={view.intactChains} />
      <Intents open={view.openIntents} resolved={view.resolvedIntents} />
      <Transactions
        remarks={view.blindSpots}
        openStoryAt={(position) => story.start(session.ask({ ask: "storyAt", position }))}
      />
      <Section title="What this audit does not prove">
        <Bullets of={view.notProved} />
        {view.notes.total > 0 && <h3>Notes on this evidence</h3>}
        <div class="sentences">
          <Bullets of={view.notes} />
        </div>
      </Section>
      <Basis view={view} />
      {(story.answer || story.problem) && (
        <StoryDialog story={story.answer} problem={story.problem} onClose={() => story.start()} />
      )}
    </>
  );
}

/** Buttons, since a link would leave an entry in the browser's history. */
function Contents({ titles }: { titles: string[] }): JSX.Element {
  function goTo(title: string): void {
    const heading = document.querySelector<HTMLElement>(`.section[aria-label="${title}"] > h2`);
    heading?.scrollIntoView();
    heading?.focus();
  }
  return (
    <nav aria-label="Parts of the audit">
      {titles.map((title) => (
        <button key={title} type="button" class="quiet" onClick={() => goTo(title)}>
          {title}
        </button>
      ))}
    </nav>
  );
}

function Faults(props: { groups: AuditView["faultGroups"]; openStoryOf(fault: string): void }): JSX.Element {
  const { given, change } = useSurroundings();
  const exclude = (file: string): void => change((given) => ({ ...given, excluded: [...given.excluded, file] }));
  function action({ id, code, severity, unreadFile, transaction }: Fault): JSX.Element | undefined {
    const button = (label: string, act: () => void): JSX.Element => (
      <button type="button" onClick={act}>
        {label}
      </button>
    );
    if (unreadFile) return button("Leave it out", () => exclude(unreadFile));
    if (code === "chain_start_missing" && severity === "error" && !given.rules.acceptStarts && !given.rules.complete) {
      return button("Accept missing starts", () => change((given) => withRule(given, "acceptStarts", true)));
    }
    return transaction ? button("Story", () => props.openStoryOf(id)) : undefined;
  }
  return (
    <Section title="Faults">
      {props.groups.length === 0 && <p>None.</p>}
      {props.groups.map(({ title, meaning, faults }) => (
        <Fragment key={title}>
          <h3>
            {title}: <span class="faint">{meaning}</span>
          </h3>
          <Findings list={faults} action={action} />
        </Fragment>
      ))}
    </Section>
  );
}

import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { useTask } from "../check/useTask";
import { Bullets } from "../parts/Bullets";
import { Problem } from "../parts/Problem";
import { goToSection, Section } from "../parts/Section";
import { numeral } from "../parts/text";
import type { AuditView, StoryView } from "../views";
import { AcceptancesToSave } from "./Accept";
import { ActivityChart } from "./ActivityChart";
import { Banner } from "./Banner";
import { Basis } from "./Basis";
import { Chains } from "./Chains";
import { useSurroundings } from "./context";
import { Controls } from "./Controls";
import { Faults } from "./Faults";
import { Intents } from "./Intents";
import { Reconcile } from "./Reconcile";
import { PrintButton, Saves } from "./Saves";
import { StoryDialog } from "./Story";
import { Transactions } from "./Transactions";

const STATEMENT_IS_APART = "This verdict says nothing of the statement, which is compared under Reconciliation.";
const CONTROLS_ARE_APART = "This verdict says nothing of your controls, which are tested under Controls.";

export function Audit({ view, review }: { view: AuditView; review?(file: string): void }): JSX.Element {
  const { session, given, forms, fill } = useSurroundings();
  const story = useTask<StoryView>();
  const openStory = (position: number): void => story.start(session.ask({ ask: "story", position }));
  const [hasControls, hasStatement] = [given.controls.length > 0, given.statements.length > 0];
  const apart = [hasControls && CONTROLS_ARE_APART, hasStatement && STATEMENT_IS_APART].filter((it) => it !== false);
  const titles = ["Faults", hasControls && "Controls", hasStatement && "Reconciliation"].filter((it) => it !== false);

  const { section } = forms.returnTo;
  useLayoutEffect(() => {
    if (!section) return;
    goToSection(section);
    fill("returnTo", { section: "" });
  }, [section, fill]);

  return (
    <>
      <Banner of={{ ...view, lines: [...view.lines, ...apart] }} staysPut={section !== ""} />
      <dl class="figures">
        {view.figures.map(([label, count]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{numeral(count)}</dd>
          </div>
        ))}
      </dl>
      <div class="toolbar">
        <Contents titles={[...titles, "Activity", "Chains", "Open intents", "Transactions", "Basis"]} />
        <Saves of={["audit", "state"]}>
          <PrintButton />
        </Saves>
      </div>
      <AcceptancesToSave />
      <Faults groups={view.faultGroups} openStory={openStory} review={review} />
      {hasControls && <Controls openStory={openStory} />}
      {hasStatement && <Reconcile />}
      <ActivityChart chart={view.chart} />
      <Chains damaged={view.damagedChains} intact={view.intactChains} />
      <Intents open={view.openIntents} resolved={view.resolvedIntents} />
      <Transactions openStory={openStory} />
      <Section title="What this audit does not prove">
        <Bullets of={view.notProved} />
        {view.notes.total > 0 && <h3>Notes on this evidence</h3>}
        <div class="sentences">
          <Bullets of={view.notes} />
        </div>
      </Section>
      <Basis view={view} />
      {story.problem && <Problem title="There is no story" message={story.problem} />}
      {story.answer && <StoryDialog story={story.answer} onClose={() => story.start()} />}
    </>
  );
}

/** Buttons, since a link would leave an entry in the browser's history. */
function Contents({ titles }: { titles: string[] }): JSX.Element {
  return (
    <nav aria-label="Parts of the audit">
      {titles.map((title) => (
        <button key={title} type="button" class="quiet" onClick={() => goToSection(title)}>
          {title}
        </button>
      ))}
    </nav>
  );
}

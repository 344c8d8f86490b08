import { Fragment, type JSX } from "preact";
import { withRule } from "../check/given";
import { Section } from "../parts/Section";
import type { AuditView, Fault } from "../views";
import { Accept } from "./Accept";
import { useSurroundings } from "./context";
import { Findings } from "./Findings";

interface Props {
  groups: AuditView["faultGroups"];
  openStory(position: number): void;
  review: ((file: string) => void) | undefined;
}

const button = (label: string, act: () => void): JSX.Element => (
  <button type="button" onClick={act}>
    {label}
  </button>
);

export function Faults({ groups, openStory, review }: Props): JSX.Element {
  const { given, change } = useSurroundings();
  const exclude = (file: string): void => change((given) => ({ ...given, excluded: [...given.excluded, file] }));
  function remedy({ code, severity, file, story }: Fault): JSX.Element | undefined {
    if (code === "file_not_read" && file !== null) return button("Leave it out", () => exclude(file));
    if (code === "scope_required" && file !== null && review) return button("Review it", () => review(file));
    if (code === "chain_start_missing" && severity === "error" && !given.rules.acceptStarts && !given.rules.complete) {
      return button("Accept missing starts", () => change((given) => withRule(given, "acceptStarts", true)));
    }
    return story === null ? undefined : button("Story", () => openStory(story));
  }
  const actions = (fault: Fault): JSX.Element => (
    <>
      {remedy(fault)}
      <Accept id={fault.id} message={fault.message} isOpen={fault.isOpen} section="Faults" />
    </>
  );
  return (
    <Section title="Faults">
      {groups.length === 0 && <p>None.</p>}
      {groups.map(({ title, meaning, faults }) => (
        <Fragment key={title}>
          <h3>
            {title}: <span class="faint">{meaning}</span>
          </h3>
          <Findings list={faults} actions={actions} />
        </Fragment>
      ))}
    </Section>
  );
}

import type { JSX } from "preact";
import { useTask } from "../check/useTask";
import { Bullets } from "../parts/Bullets";
import { FactList } from "../parts/FactList";
import { Notice } from "../parts/Notice";
import { Problem } from "../parts/Problem";
import { Section } from "../parts/Section";
import type { AuditView, RecordView } from "../views";
import { Audit } from "./Audit";
import { Banner } from "./Banner";
import { useSurroundings } from "./context";
import { Detour } from "./Detour";
import { Findings } from "./Findings";
import { PrintButton, Saves } from "./Saves";
import { Story } from "./Story";

export function OneRecord({ view }: { view: RecordView }): JSX.Element {
  const { session } = useSurroundings();
  const audit = useTask<AuditView>();
  if (audit.answer) {
    return (
      <Detour from="the record" goBack={() => audit.start()}>
        <Audit view={audit.answer} />
      </Detour>
    );
  }

  const findings = view.findings.total > 0 && (
    <Section title="Findings">
      <Findings list={view.findings} />
    </Section>
  );
  const needAttention = view.findings.rows.some((finding) => finding.severity !== "note");
  return (
    <>
      <Banner of={view} />
      {view.auditRemark && (
        <Notice>
          {view.auditRemark}{" "}
          <button type="button" onClick={() => audit.start(session.ask({ ask: "audit" }))}>
            Show the audit
          </button>
        </Notice>
      )}
      {audit.problem && <Problem title="There is no audit" message={audit.problem} />}
      <Saves of={["record"]}>
        <PrintButton />
      </Saves>
      {needAttention && findings}
      {view.story && (
        <Section title="What happened">
          <Story story={view.story} />
        </Section>
      )}
      <Section title="The record">
        <FactList facts={view.facts} />
      </Section>
      {!needAttention && findings}
      {view.skipped.total > 0 && (
        <Section title="Files not read as evidence">
          <Bullets of={view.skipped} />
        </Section>
      )}
      {view.notProved.length > 0 && (
        <Section title="What this does not prove">
          <Bullets of={view.notProved} />
        </Section>
      )}
    </>
  );
}

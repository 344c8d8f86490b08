import type { JSX } from "preact";
import { useCallback, useState } from "preact/hooks";
import { BOXES, bytesOf, type Change, type Given } from "../check/given";
import type { Check, Stage } from "../check/useCheck";
import { Notice } from "../parts/Notice";
import { Problem } from "../parts/Problem";
import type { Examined } from "../views";
import { Audit } from "./Audit";
import { Banner } from "./Banner";
import { BLANK_FORMS, SurroundingsContext, type Surroundings } from "./context";
import { Detour } from "./Detour";
import { Export } from "./Export";
import { OneRecord } from "./OneRecord";
import { Working } from "./Working";

const STATUSES: Partial<Record<Stage["is"], string>> = { working: "Checking the evidence.", cancelled: "Cancelled." };

export function Result({ given, change, check }: { given: Given; change: Change; check: Check }): JSX.Element {
  const { stage, cancel } = check;
  const fingerprints = check.keys?.keys.map(({ key }) => key.fingerprint) ?? [];
  const [forms, setForms] = useState(BLANK_FORMS);
  const fill = useCallback<Surroundings["fill"]>(
    (form, changed) => setForms((forms) => ({ ...forms, [form]: { ...forms[form], ...changed } })),
    [],
  );
  const [announced, setAnnounced] = useState<{ text: string }[]>([]);
  const announce = useCallback((text: string) => {
    const own = { text };
    setAnnounced((all) => [...all, own]);
    return () => setAnnounced((all) => all.filter((other) => other !== own));
  }, []);
  return (
    <div class="result">
      <output class="for-screen-readers">
        {stage.is === "done" ? announced.map(({ text }) => text).join(". ") : STATUSES[stage.is]}
      </output>
      {stage.is === "waiting" && BOXES.some((box) => given[box].length > 0) && (
        <p class="standby">
          {given.evidence.length > 0
            ? "Now add the gateway's public keys. Nothing is checked without them."
            : "Now add the evidence."}
        </p>
      )}
      {stage.is === "working" && (
        <Working label="Checking the evidence" done={stage.bytesRead} all={bytesOf(given.evidence)} cancel={cancel} />
      )}
      {stage.is === "cancelled" && (
        <p class="standby">
          You cancelled the check, so there is no verdict.{" "}
          <button type="button" onClick={() => change((given) => ({ ...given }))}>
            Check again
          </button>
        </p>
      )}
      {stage.is === "refused" && <Problem title="Nothing was checked" message={stage.problem} />}
      {stage.is === "done" && (
        <SurroundingsContext.Provider
          value={{ session: stage.session, given, fingerprints, change, forms, fill, announce }}
        >
          <Finished view={stage.view} />
        </SurroundingsContext.Provider>
      )}
    </div>
  );
}

function Finished({ view }: { view: Examined }): JSX.Element {
  const [exportFile, review] = useState<string>();
  if (view.kind === "notEvidence") return <Banner of={view} />;
  if (view.kind === "needsScope") return <Export file={view.file} />;
  if (exportFile !== undefined) {
    return (
      <Detour from={view.kind === "record" ? "the record" : "the audit"} goBack={() => review(undefined)}>
        <Export file={exportFile} />
      </Detour>
    );
  }
  const { possibleExport } = view;
  return (
    <>
      {possibleExport && (
        <Notice>
          This file is larger than any record. It may be an orchestration export.{" "}
          <button type="button" onClick={() => review(possibleExport)}>
            Review it as an export
          </button>
        </Notice>
      )}
      {view.kind === "record" ? <OneRecord view={view} /> : <Audit view={view} review={review} />}
    </>
  );
}

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { BOXES, bytesOf, type Change, type Given } from "../check/given";
import type { Check, Stage } from "../check/useCheck";
import { Notice } from "../parts/Notice";
import { Problem } from "../parts/Problem";
import type { Examined } from "../views";
import { Audit } from "./Audit";
import { BLANK_FORMS, SurroundingsContext } from "./context";
import { Export } from "./Export";
import { OneRecord } from "./OneRecord";
import { Working } from "./Working";

export function Result({ given, change, check }: { given: Given; change: Change; check: Check }): JSX.Element {
  const { stage, cancel } = check;
  const fingerprints = check.keys?.keys.map(({ key }) => key.fingerprint) ?? [];
  const [forms, setForms] = useState(BLANK_FORMS);
  return (
    <div class="result">
      <output class="for-screen-readers">{announcement(stage)}</output>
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
          value={{ session: stage.session, given, fingerprints, change, cancel, forms, setForms }}
        >
          <Finished view={stage.view} />
        </SurroundingsContext.Provider>
      )}
    </div>
  );
}

function announcement(stage: Stage): string {
  if (stage.is === "done") return stage.view.kind === "needsScope" ? "This export needs a scope." : stage.view.headline;
  return { working: "Checking the evidence.", cancelled: "Cancelled.", waiting: "", refused: "" }[stage.is];
}

function Finished({ view }: { view: Examined }): JSX.Element {
  const [isExport, setIsExport] = useState(false);
  if (view.kind === "needsScope" || isExport) return <Export />;
  return (
    <>
      {view.mayBeExport && (
        <Notice>
          This file is larger than any record. It may be an orchestration export.{" "}
          <button type="button" onClick={() => setIsExport(true)}>
            Review it as an export
          </button>
        </Notice>
      )}
      {view.kind === "record" ? <OneRecord view={view} /> : <Audit view={view} />}
    </>
  );
}

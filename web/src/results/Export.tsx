import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { useTask } from "../check/useTask";
import { Checkbox } from "../parts/Checkbox";
import { Problem } from "../parts/Problem";
import { Section } from "../parts/Section";
import { TextField } from "../parts/TextField";
import type { ExportView, Scope } from "../views";
import { useSurroundings } from "./context";
import { Review } from "./Review";
import { Working } from "./Working";

/** Asks for an orchestration export's scope, and then shows its review. */
export function Export({ file }: { file: string }): JSX.Element {
  const { session, forms, fill, announce } = useSurroundings();
  const review = useTask<ExportView>();
  const { scope } = forms;
  const hasReview = review.answer !== undefined;
  useLayoutEffect(() => (hasReview ? undefined : announce("This export needs a scope.")), [announce, hasReview]);
  function edit(changed: Partial<Scope>): void {
    review.start();
    fill("scope", changed);
  }
  function submit(event: Event): void {
    event.preventDefault();
    review.start(session.ask({ ask: "review", file, scope }));
  }
  return (
    <>
      <Section title="Which orchestration do you expect?">
        <p>Only {file} is reviewed here.</p>
        <p class="faint screen-only">
          An export could be genuine and still be about something else. Take both ids from your own records, never from
          the export.
        </p>
        <form onSubmit={submit}>
          <div class="fields">
            <TextField
              label="Application id"
              required
              value={scope.application}
              set={(application) => edit({ application })}
            />
            <TextField
              label="Orchestration id"
              required
              value={scope.orchestration}
              set={(orchestration) => edit({ orchestration })}
            />
            <TextField
              label="Root of an earlier export (optional)"
              placeholder="REVISION:HASH"
              value={scope.earlierRoot}
              set={(earlierRoot) => edit({ earlierRoot })}
            />
          </div>
          <Checkbox
            label="Show prompts, records, tool arguments and responses, which may be sensitive"
            checked={scope.payloads}
            set={(payloads) => edit({ payloads })}
          />
          <div class="buttons">
            <button type="submit" class="primary">
              Review the export
            </button>
          </div>
        </form>
      </Section>
      {review.isRunning && <Working label="Reviewing the export" cancel={() => review.start()} />}
      {review.problem && <Problem title="Nothing was checked" message={review.problem} />}
      {review.answer && <Review view={review.answer} />}
    </>
  );
}

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { FactList } from "../parts/FactList";
import { Grid } from "../parts/Grid";
import { Mark } from "../parts/Mark";
import { Problem } from "../parts/Problem";
import { visible } from "../parts/text";
import type { StoryView } from "../views";
import { useSurroundings } from "./context";
import { Findings } from "./Findings";
import { PrintButton } from "./Saves";

export function Story({ story }: { story: StoryView }): JSX.Element {
  return (
    <>
      <div class="told">
        <div class="story">
          {story.paragraphs.map((paragraph, at) => (
            <p key={at}>{paragraph}</p>
          ))}
        </div>
        <FactList facts={story.details} />
      </div>
      {story.faults.total > 0 && <h3>Faults</h3>}
      <Findings list={story.faults} />
      {story.timeline.total > 0 && <h3>Timeline</h3>}
      <Grid
        columns={["Signed time", "What it shows", "Read from"]}
        list={story.timeline}
        cells={(item) => [item.time, item.shows, item.source]}
      />
    </>
  );
}

interface DialogProps {
  story: StoryView | undefined;
  problem: string | undefined;
  onClose(): void;
}

export function StoryDialog({ story, problem, onClose }: DialogProps): JSX.Element {
  const { given, fingerprints } = useSurroundings();
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-labelledby="story-title" onClose={onClose}>
      <div class="dialog-head">
        <h2 id="story-title">{story?.title || "A transaction"}</h2>
        {story && <Mark tone={story.verdict} />}
        {given.example && <span class="count">Example</span>}
        <div class="buttons">
          <button type="button" onClick={() => dialog.current?.close()}>
            Close
          </button>
          <PrintButton />
        </div>
      </div>
      {story && <Story story={story} />}
      {problem && <Problem title="There is no story" message={problem} />}
      <p class="paper-only faint small">
        From {given.evidence.map(({ name }) => visible(name)).join(", ")}, checked with {fingerprints.join(", ")}.
      </p>
    </dialog>
  );
}

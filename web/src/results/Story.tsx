import type { JSX } from "preact";
import { Dialog } from "../parts/Dialog";
import { FactList } from "../parts/FactList";
import { Grid } from "../parts/Grid";
import { Mark } from "../parts/Mark";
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

export function StoryDialog({ story, onClose }: { story: StoryView; onClose(): void }): JSX.Element {
  const { given, fingerprints } = useSurroundings();
  const marks = (
    <>
      <Mark tone={story.verdict} />
      {given.example && <span class="count">Example</span>}
    </>
  );
  return (
    <Dialog title={story.title || "A transaction"} marks={marks} buttons={<PrintButton />} onClose={onClose}>
      <Story story={story} />
      <p class="paper-only faint small">
        From {given.evidence.map(({ name }) => visible(name)).join(", ")}, checked with {fingerprints.join(", ")}.
      </p>
    </Dialog>
  );
}

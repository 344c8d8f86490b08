import type { JSX } from "preact";
import { bytesOf, withRemoved, type Box, type Change, type Entry, type Given } from "../check/given";
import { Icon } from "../parts/Icon";
import { Listed } from "../parts/Listed";
import { TextField } from "../parts/TextField";
import { numeral, size, visible } from "../parts/text";

export function EntryList({ box, given, change }: { box: Box; given: Given; change: Change }): JSX.Element {
  const [entries, mayLackLinks] = [given[box], !given.example];
  const setOwner = (entry: Entry, owner: string): void =>
    change((given) => ({ ...given, [box]: given[box].map((it) => (it === entry ? { ...entry, owner } : it)) }));
  const line = (entry: Entry): JSX.Element => (
    <li>
      <Icon name={entry.isFolder ? "folder" : "file"} />
      <span class="name">
        {visible(entry.name)} <span class="faint">{extent(entry)}</span>
      </span>
      <button
        type="button"
        class="quiet"
        aria-label={`Remove ${visible(entry.name)}`}
        onClick={() => change((given) => withRemoved(given, box, entry))}
      >
        Remove
      </button>
      {box === "approverKeys" && (
        <TextField
          label="The approver's id, unless the file names it"
          value={entry.owner ?? ""}
          set={(owner) => setOwner(entry, owner)}
        />
      )}
    </li>
  );
  return (
    <>
      <Listed list={{ total: entries.length, rows: entries }} first={5}>
        {(rows) => <ul class="entries">{rows.map(line)}</ul>}
      </Listed>
      {mayLackLinks && entries.some((entry) => entry.isFolder) && (
        <p class="faint small">A browser leaves symbolic links out of a folder, so check the count of files.</p>
      )}
    </>
  );
}

function extent(entry: Entry): string {
  if (!entry.isFolder) return size(bytesOf([entry]));
  const count = entry.files.length;
  return `${numeral(count)} ${count === 1 ? "file" : "files"}, ${size(bytesOf([entry]))}`;
}

import type { ComponentChildren, JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { takesFolders, takesOne, withAdded, type Box, type Change, type Entry, type Given } from "../check/given";
import { Problem } from "../parts/Problem";
import { dropped, fileEntry, picked } from "./entries";
import { EntryList } from "./EntryList";

interface Props {
  box: Box;
  title: string;
  hint: string;
  canPaste?: boolean;
  given: Given;
  change: Change;
  children?: ComponentChildren;
}

/** A place to drop, pick or paste one kind of input. */
export function FileBox({ box, title, hint, canPaste, given, change, children }: Props): JSX.Element {
  const [isTarget, setIsTarget] = useState(false);
  const [isPasting, setIsPasting] = useState(false);
  const [problem, setProblem] = useState<string>();
  const pasteCountRef = useRef(0);

  function add(entries: Entry[]): void {
    const problem = misfit(box, entries);
    setProblem(problem);
    if (!problem && entries.length > 0) change((given) => withAdded(given, box, entries));
  }

  function drop(event: DragEvent): void {
    setIsTarget(false);
    if (event.dataTransfer) dropped(event.dataTransfer).then(add, (error: Error) => setProblem(error.message));
  }

  function paste(text: string): void {
    setIsPasting(false);
    if (text.trim()) add([fileEntry(`Pasted text ${++pasteCountRef.current}`, new Blob([text]))]);
  }

  const isEmpty = given[box].length === 0;
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-element-interactions -- the buttons do all that a drop does
    <section
      class={`box${isEmpty ? " empty" : ""}${isTarget ? " target" : ""}`}
      aria-label={title}
      onDragOver={() => setIsTarget(true)}
      onDragLeave={() => setIsTarget(false)}
      onDrop={drop}
    >
      <div class="box-head">
        <h2>{title}</h2>
        <div class="buttons">
          <Picker label={takesOne(box) ? "Choose a file" : "Choose files"} multiple={!takesOne(box)} add={add} />
          {takesFolders(box) && <Picker label="Choose a folder" webkitdirectory add={add} />}
          {canPaste && (
            <button type="button" aria-expanded={isPasting} onClick={() => setIsPasting(!isPasting)}>
              Paste
            </button>
          )}
        </div>
      </div>
      {isEmpty && <p class="hint">{hint}</p>}
      {isPasting && <PasteForm paste={paste} />}
      {problem && <Problem title="Nothing was added" message={problem} />}
      <EntryList box={box} entries={given[box]} change={change} />
      {children}
    </section>
  );
}

function misfit(box: Box, entries: Entry[]): string | undefined {
  if (takesOne(box) && entries.length > 1) return "this box takes one file";
  if (takesFolders(box) || !entries.some((entry) => entry.isFolder)) return undefined;
  return box === "keys" || box === "approverKeys"
    ? "keys are never taken from a folder, which could be the evidence or a sample. Choose the key files that you trust"
    : "this box takes a file, not a folder";
}

interface PickerProps {
  label: string;
  multiple?: boolean;
  webkitdirectory?: boolean;
  add(entries: Entry[]): void;
}

function Picker({ label, add, ...attributes }: PickerProps): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  function take({ currentTarget }: { currentTarget: HTMLInputElement }): void {
    add(picked([...(currentTarget.files ?? [])]));
    // Otherwise the same file could not be chosen again.
    currentTarget.value = "";
  }
  return (
    <>
      <button type="button" onClick={() => input.current?.click()}>
        {label}
      </button>
      <input ref={input} type="file" hidden onChange={take} {...attributes} />
    </>
  );
}

function PasteForm({ paste }: { paste(text: string): void }): JSX.Element {
  const area = useRef<HTMLTextAreaElement>(null);
  return (
    <div class="paste">
      <label>
        Text to add
        {/* A browser's spelling service could send the text elsewhere. */}
        <textarea ref={area} rows={4} spellcheck={false} autocomplete="off" />
      </label>
      <button type="button" class="primary" onClick={() => paste(area.current?.value ?? "")}>
        Add
      </button>
    </div>
  );
}

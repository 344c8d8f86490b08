import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { takesFolders, takesOne, withAdded, type Box, type Change, type Entry, type Given } from "../check/given";
import { Problem } from "../parts/Problem";
import { entriesOf, fileEntry } from "./entries";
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
    const areTooMany = takesOne(box) && entries.length > 1;
    setProblem(areTooMany ? "this box takes one file" : undefined);
    if (!areTooMany && entries.length > 0) change((given) => withAdded(given, box, entries));
  }

  const enter = (event: DragEvent): void => setIsTarget(event.dataTransfer?.types.includes("Files") ?? false);

  /**
   * A folder is left to the folder picker's input, which covers the box during a drag. From disk, Chromium gives a
   * script either no listing of a folder or one that silently lacks names such as `10:30.json`.
   */
  function drop(event: DragEvent): void {
    // The input must still be in place when the browser acts on the drop.
    setTimeout(() => setIsTarget(false));
    const items = [...(event.dataTransfer?.items ?? [])].filter((item) => item.kind === "file");
    if (!items.some((item) => item.webkitGetAsEntry()?.isDirectory)) {
      add(entriesOf([...(event.dataTransfer?.files ?? [])]));
    } else if (items.length === 1 && (event.target as Element).matches("[webkitdirectory]")) {
      event.stopPropagation();
    } else {
      setProblem(whyNoFolder(box));
    }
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
      onDragEnter={enter}
      onDragOver={enter}
      onDragLeave={(event) => setIsTarget(isTarget && event.currentTarget.contains(event.relatedTarget as Node | null))}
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
      <EntryList box={box} given={given} change={change} />
      {children}
    </section>
  );
}

function whyNoFolder(box: Box): string {
  if (takesFolders(box)) return "drop one folder at a time, with nothing beside it";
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
    add(entriesOf([...(currentTarget.files ?? [])]));
    // Otherwise the same file could not be chosen again.
    currentTarget.value = "";
  }
  return (
    <>
      <button type="button" onClick={() => input.current?.click()}>
        {label}
      </button>
      <input ref={input} type="file" tabIndex={-1} aria-label={label} onChange={take} {...attributes} />
    </>
  );
}

function PasteForm({ paste }: { paste(text: string): void }): JSX.Element {
  const area = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => area.current?.focus(), []);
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

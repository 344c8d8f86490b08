// All that the reader has given. It is never changed in place, so a result can be tied to one of its values.

export interface GivenFile {
  /** In a folder, this is a path that starts with the folder's name. */
  name: string;
  origin: "named" | "inFolder";
  content: Blob;
}

/** A file, a folder or a pasted text, as one line of a box. */
export interface Entry {
  name: string;
  isFolder: boolean;
  files: GivenFile[];
  /** The approver whose key it is, where the file does not say. */
  owner?: string;
}

export const BOXES = [
  "evidence",
  "keys",
  "approverKeys",
  "policies",
  "controls",
  "statements",
  "state",
  "accepted",
  "witnesses",
  "timestampRoots",
] as const;
export type Box = (typeof BOXES)[number];
export type Rule = "saveState" | "complete" | "acceptStarts" | "allowUnsigned" | "failOnWarning" | "requireHybrid";

export interface Example {
  subject: "record" | "day";
  isTampered: boolean;
}

export interface Acceptance {
  id: string;
  by: string;
  reason: string;
  /** Milliseconds since 1970. */
  at: number;
}

export interface Given extends Record<Box, Entry[]> {
  fingerprints: string;
  /** Unreadable files and members that the reader chose to leave out. */
  excluded: string[];
  /** They add to those in the box. */
  acceptedHere: Acceptance[];
  rules: Record<Rule, boolean>;
  example?: Example;
}

export type Change = (change: (given: Given) => Given) => void;

export const NOTHING: Given = {
  evidence: [],
  keys: [],
  approverKeys: [],
  policies: [],
  state: [],
  accepted: [],
  controls: [],
  statements: [],
  witnesses: [],
  timestampRoots: [],
  fingerprints: "",
  excluded: [],
  acceptedHere: [],
  rules: {
    saveState: false,
    complete: false,
    acceptStarts: false,
    allowUnsigned: false,
    failOnWarning: false,
    requireHybrid: false,
  },
};

export const takesOne = (box: Box): boolean => box === "state" || box === "accepted" || box === "controls";
export const takesFolders = (box: Box): boolean => box === "evidence" || box === "policies";

/** The reader's own files end the example, so that its key never judges them. */
export function withAdded(given: Given, box: Box, entries: Entry[]): Given {
  const own = given.example ? { ...NOTHING, rules: given.rules, fingerprints: given.fingerprints } : given;
  const added = takesFolders(box) ? withOwnNames(entries, own[box]) : entries;
  return { ...own, [box]: takesOne(box) ? added : [...own[box], ...added] };
}

/**
 * Files are left out, stamped and grouped by name, so a second `day.zip` becomes `day (2).zip`.
 * A stamp takes the number of the file that it came with.
 */
function withOwnNames(entries: Entry[], present: Entry[]): Entry[] {
  const taken = new Set(present.map((entry) => entry.name));
  const copies = new Map<string, number>();
  const stampsLast = entries.toSorted((one, other) => Number(isStamp(one)) - Number(isStamp(other)));
  const names = new Map(
    stampsLast.map((entry) => {
      let copy = copies.get(entry.name.replace(/\.tsr$/, "")) ?? 1;
      while (taken.has(numbered(entry.name, copy))) copy++;
      copies.set(entry.name, copy);
      taken.add(numbered(entry.name, copy));
      return [entry, numbered(entry.name, copy)];
    }),
  );
  return entries.map((entry) => {
    const name = names.get(entry) ?? entry.name;
    const files = entry.files.map((file) => ({ ...file, name: name + file.name.slice(entry.name.length) }));
    return { ...entry, name, files };
  });
}

const isStamp = (entry: Entry): boolean => entry.name.endsWith(".tsr");
const numbered = (name: string, copy: number): string => (copy > 1 ? name.replace(/^\.?[^.]*/, `$& (${copy})`) : name);

export function withRemoved(given: Given, box: Box, entry: Entry): Given {
  const excluded = box === "evidence" ? [] : given.excluded;
  return { ...given, excluded, [box]: given[box].filter((other) => other !== entry) };
}

export const withRule = (given: Given, rule: Rule, holds: boolean): Given => ({
  ...given,
  rules: { ...given.rules, [rule]: holds },
});

export const withoutAcceptance = (given: Given, id: string): Given => ({
  ...given,
  acceptedHere: given.acceptedHere.filter((acceptance) => acceptance.id !== id),
});

export const filesOf = (entries: Entry[]): GivenFile[] => entries.flatMap((entry) => entry.files);
export const bytesOf = (entries: Entry[]): number => filesOf(entries).reduce((sum, file) => sum + file.content.size, 0);

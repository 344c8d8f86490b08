import { NOTHING, type Example, type Given } from "../check/given";
import { embedded } from "../embedded";
import { fileEntry, folderEntry } from "./entries";

const PATHS = {
  record: ["trust-record.json", "trust-record-tampered.json"],
  day: ["day", "day-damaged"],
} as const;

/** The example's files and its own key, and nothing else. */
export async function loadExample(example: Example): Promise<Given> {
  const texts: Record<string, string> = await embedded("example").json();
  const file = (path: string): [string, Blob] => [`example-${path}`, new Blob([texts[path] ?? ""])];
  const path = PATHS[example.subject][example.isTampered ? 1 : 0];
  const inFolder = Object.keys(texts).filter((other) => other.startsWith(`${path}/`));
  const evidence = path in texts ? fileEntry(...file(path)) : folderEntry(`example-${path}`, inFolder.map(file));
  return { ...NOTHING, example, evidence: [evidence], keys: [fileEntry(...file("keys.json"))] };
}

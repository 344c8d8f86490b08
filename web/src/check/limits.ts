import { BOXES, bytesOf, filesOf, type Given } from "./given";

const MAX_BYTES = 2 ** 30;
const MAX_FILES = 20_000;

const COMMAND_LINE = "the command line, `counterfoil audit`, which has no such limit";
const TOO_MANY_FILES = `this page takes at most ${MAX_FILES.toLocaleString("en")} files. Pack them into an archive, or use ${COMMAND_LINE}`;

/** Why the page will not read this much, if it will not. */
export function refusalOf(given: Given): string | undefined {
  const entries = BOXES.flatMap((box) => given[box]);
  if (filesOf(entries).length > MAX_FILES) return TOO_MANY_FILES;
  return bytesOf(entries) > MAX_BYTES ? `this page takes at most 1 GiB of files. Use ${COMMAND_LINE}` : undefined;
}

// From what a browser hands over to the entries of a box.
import type { Entry, GivenFile } from "../check/given";

export function fileEntry(name: string, content: Blob): Entry {
  return { name, isFolder: false, files: [{ name, origin: "named", content }] };
}

/** Each path starts with the folder's name. */
export function folderEntry(name: string, contents: [path: string, content: Blob][]): Entry {
  const files = contents.map(([name, content]): GivenFile => ({ name, origin: "inFolder", content }));
  return { name, isFolder: true, files };
}

/** Some files, or all those of one folder. */
export function entriesOf(files: File[]): Entry[] {
  const folder = files[0]?.webkitRelativePath.split("/")[0];
  if (!folder) return files.map((file) => fileEntry(file.name, file));
  const contents = files.map((file): [string, Blob] => [file.webkitRelativePath, file]);
  return [folderEntry(folder, contents)];
}

// From what a browser hands over to the entries of a box.
import type { Entry, GivenFile } from "../check/given";
import { MAX_FILES, TOO_MANY_FILES } from "../check/limits";

export function fileEntry(name: string, content: Blob): Entry {
  return { name, isFolder: false, files: [{ name, origin: "named", content }] };
}

/** Each path starts with the folder's name. An empty folder stays in sight, since a failed mount looks like one. */
export function folderEntry(name: string, contents: [path: string, content: Blob][]): Entry {
  const files = contents.map(([name, content]): GivenFile => ({ name, origin: "inFolder", content }));
  return {
    name,
    isFolder: true,
    files: files.length > 0 ? files : [{ name, origin: "emptyFolder", content: new Blob() }],
  };
}

export function picked(files: File[]): Entry[] {
  const folder = files[0]?.webkitRelativePath.split("/")[0];
  if (!folder) return files.map((file) => fileEntry(file.name, file));
  const contents = files.map((file): [string, Blob] => [file.webkitRelativePath, file]);
  return [folderEntry(folder, contents)];
}

/** Call it during the drop, after which the browser withdraws the items. Nothing is added if any part is unreadable. */
export function dropped(transfer: DataTransfer): Promise<Entry[]> {
  const items = [...transfer.items].filter((item) => item.kind === "file");
  return Promise.all(
    items.map(async (item) => {
      const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
      if (entry?.isDirectory) return folderEntry(entry.name, await contentsOf(entry));
      if (!file) throw new Error("a dropped file cannot be read");
      return fileEntry(file.name, file);
    }),
  );
}

async function contentsOf(root: FileSystemEntry): Promise<[string, Blob][]> {
  const [found, folders] = [[] as FileSystemFileEntry[], [root]];
  for (const folder of folders) {
    const reader = (folder as FileSystemDirectoryEntry).createReader();
    const nextBatch = (): Promise<FileSystemEntry[]> => read(folder, reader.readEntries.bind(reader));
    for (let batch = await nextBatch(); batch.length > 0; batch = await nextBatch()) {
      for (const entry of batch) (entry.isDirectory ? folders : found).push(entry as FileSystemFileEntry);
      if (found.length > MAX_FILES) throw new Error(TOO_MANY_FILES);
    }
  }
  return Promise.all(found.map(async (entry) => [entry.fullPath.slice(1), await read(entry, entry.file.bind(entry))]));
}

function read<T>(entry: FileSystemEntry, call: (resolve: (value: T) => void, reject: () => void) => void): Promise<T> {
  const advice = "Use the button to choose the folder, or give it as an archive";
  return new Promise((resolve, reject) =>
    call(resolve, () => reject(new Error(`the browser could not read ${entry.fullPath.slice(1)}. ${advice}`))),
  );
}

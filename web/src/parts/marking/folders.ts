// Handed-in files, chosen or dropped, each with its path below the folder.
import { size } from "../../format";
import { CLASS_BYTES, CLASS_FILES } from "../../python/declared";
import type { HandedFile } from "../../python/messages";
import { useDrop } from "../../ui/drop";

// Python decides what each file is. This only spares the reading of reports and data.
const MAY_HOLD_CODE = /\.(py|ipynb|zip|yml)(\.txt)?$|_attempt_[-\d]+\.txt$/i;
const TOOLS = /(^|\/)(\.[^/]*|venv|site-packages|node_modules)(\/|$)/;

export interface Found {
  path: string;
  file: File;
}

export const chosen = (files: File[]): Found[] =>
  files.map((file) => ({ file, path: file.webkitRelativePath.replace(/.*?\//, "") || file.name }));

/** Call it during the drop event. One folder alone stands for what is in it. */
async function dropped(transfer: DataTransfer): Promise<Found[]> {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.length) return chosen([...transfer.files]);
  const found: Found[] = [];
  const skipped = entries.length === 1 && entries[0].isDirectory ? entries[0].fullPath.length : 0;
  for (const entry of entries) {
    if (TOOLS.test(entry.fullPath.slice(skipped))) continue;
    if (entry.isDirectory) {
      const reader = (entry as FileSystemDirectoryEntry).createReader();
      const more = () => new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
      for (let some = await more(); some.length; some = await more()) entries.push(...some);
    } else {
      const file = await new Promise<File>((...ends) =>
        (entry as FileSystemFileEntry).file(...ends),
      );
      found.push({ file, path: entry.fullPath.slice(skipped + 1) });
    }
    if (entries.length > CLASS_FILES)
      throw tooMuch(`over ${CLASS_FILES.toLocaleString("en")} files`);
  }
  return found;
}

/** Like `useDrop`, and it takes folders too. */
export const useFolderDrop = (onFound: (found: Promise<Found[]>) => void) =>
  useDrop((_, transfer) => onFound(dropped(transfer)));

const tooMuch = (amount: string) =>
  new Error(`That is ${amount}, too much for the page. Give a part, or use the bpe command.`);

/** Files that are not needed are listed but not read. */
export function readHanded(found: Found[], isCode: boolean): Promise<HandedFile[]> {
  const isNeeded = (path: string) => !TOOLS.test(path) && (!isCode || MAY_HOLD_CODE.test(path));
  const needed = found.map(({ path, file }) => (isNeeded(path) ? file : new Blob()));
  const total = needed.reduce((sum, file) => sum + file.size, 0);
  if (total > CLASS_BYTES) throw tooMuch(size(total));
  const read = async (file: Blob, index: number) => ({
    name: found[index].path,
    size: found[index].file.size,
    data: new Uint8Array(await file.arrayBuffer()),
  });
  return Promise.all(needed.map(read));
}

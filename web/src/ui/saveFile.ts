import type { NamedBytes } from "../python/messages";

const KEEP_MS = 60_000;

/** Offers the file as a download. A sandboxed frame may drop it without a word. */
export function saveFile({ name, data }: NamedBytes): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([data], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_MS);
}

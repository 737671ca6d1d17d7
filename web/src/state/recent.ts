// The tokenizers trained or opened lately, so that choosing another loses nothing.
import { signal } from "@preact/signals";
import type { NamedBytes } from "../python/messages";
import type { FileSource } from "./schema";

const MOST_RECENT = 5;

export const recentTokenizers = signal<FileSource[]>([]);

const isSameFile = ({ data }: NamedBytes, { data: other }: NamedBytes) =>
  data === other || (data.length === other.length && data.every((byte, at) => byte === other[at]));

/** By content, since saving and restoring makes copies. */
export function isSameSource(one: FileSource, other: FileSource): boolean {
  if (one.kind === "preset") return other.kind === "preset" && one.id === other.id;
  if (one.kind === "url") return other.kind === "url" && one.url === other.url;
  return (
    other.kind === "files" &&
    one.files.length === other.files.length &&
    one.files.every((file, index) => isSameFile(file, other.files[index]))
  );
}

/** `source`, with a number after its name if a different one of `others` has that name. */
export function namedApart(source: FileSource, others: FileSource[]): FileSource {
  if (source.kind !== "files") return source;
  const isTaken = (name: string) =>
    others.some((other) => "name" in other && other.name === name && !isSameSource(other, source));
  let name = source.name;
  for (let number = 2; isTaken(name); number += 1) name = `${source.name} (${number})`;
  return name === source.name ? source : { ...source, name };
}

export function noteRecent(source: FileSource): void {
  if (source.kind === "preset") return;
  const others = recentTokenizers.peek().filter((other) => !isSameSource(other, source));
  recentTokenizers.value = [source, ...others].slice(0, MOST_RECENT);
}

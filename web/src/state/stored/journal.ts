// A page that closes cannot wait for IndexedDB. What it has not yet written goes to localStorage,
// which answers at once, and the next page to open writes it properly.

import * as v from "valibot";
import { tryStorage } from "../../storage";
import { attach, detach, knownAttachments } from "./attachments";
import { fromJson, toJson } from "./json";
import { readOutline, type Written } from "./transactions";
import { Label } from "./version2";

const PREFIX = "bpe-playground:v2:unwritten:";
/** Browsers give localStorage about five million characters in all. */
const MOST_CHARACTERS = 2_000_000;

const Note = v.object({
  label: Label,
  writtenAt: v.number(),
  outline: v.unknown(),
  /** The ids of the attachments that IndexedDB has already. The others are in the outline. */
  stored: v.array(v.string()),
});

function noteOf({ content, ...rest }: Written): v.InferOutput<typeof Note> | undefined {
  const { outline, attachments } = detach(content);
  const known = knownAttachments();
  const unwritten = new Map([...attachments].filter(([id]) => !known.has(id)));
  const size = [...unwritten.values()].reduce((total, { length }) => total + length, 0);
  if (size > MOST_CHARACTERS) return undefined;
  const stored = [...attachments.keys()].filter((id) => known.has(id));
  return { ...rest, outline: attach(outline, unwritten), stored };
}

export const fitsInJournal = (record: Written) => noteOf(record) !== undefined;

/** True if the journal took it. */
export function addToJournal(record: Written): boolean {
  const note = noteOf(record);
  const add = (storage: Storage) => {
    storage.setItem(PREFIX + record.label.id, toJson(note));
    return true;
  };
  return Boolean(note && tryStorage("localStorage", add));
}

export const removeFromJournal = (id: string) =>
  tryStorage("localStorage", (storage) => storage.removeItem(PREFIX + id));

/** A note that cannot be read is passed over, which leaves its record as it was last written. */
export async function readJournal(): Promise<Written[]> {
  const items = tryStorage("localStorage", (storage) => Object.entries<string>(storage)) ?? [];
  const read = items
    .filter(([key]) => key.startsWith(PREFIX))
    .map(async ([, json]) => {
      const { outline, stored, ...rest } = v.parse(Note, fromJson(json));
      const content = stored.length ? await readOutline(rest.label.id, outline, stored) : outline;
      return { ...rest, content };
    });
  return (await Promise.allSettled(read)).flatMap((one) => ("value" in one ? [one.value] : []));
}

// How records lie in IndexedDB. Each function here is one transaction.
//
//   v2:entry:ID       {label, writtenAt, attachments: [their ids]}
//   v2:outline:ID     the content, with references in place of its attachments
//   v2:attachment:ID  a file's bytes or a long text, for as long as any entry names it
import * as v from "valibot";
import { type Attachments, attach, detach, knownAttachments, noteAttachments } from "./attachments";
import { keysUnder, result, transact } from "./database";
import { deleteReleased, readReleased, releasedLabels } from "./released";
import { Label } from "./version2";

const [ENTRY, OUTLINE, ATTACHMENT] = ["v2:entry:", "v2:outline:", "v2:attachment:"];

interface Entry {
  label: Label;
  writtenAt: number;
  attachments: string[];
}

export interface Written {
  label: Label;
  content: unknown;
  writtenAt: number;
}

const entryOf = (store: IDBObjectStore, id: string) =>
  result<Entry | undefined>(store.get(ENTRY + id));
const allEntries = (store: IDBObjectStore) => result<Entry[]>(store.getAll(keysUnder(ENTRY)));

/** A label of version 2 comes after one of version 1 with the same id, which it replaces. */
export const readLabels = () =>
  transact("readonly", async (store) => {
    const [released, entries] = await Promise.all([releasedLabels(store), allEntries(store)]);
    return [
      ...released,
      ...entries.map(({ label }) => label).filter((label) => v.is(Label, label)),
    ];
  });

async function attachmentsIn(store: IDBObjectStore, ids: string[]): Promise<Attachments> {
  const known = knownAttachments();
  const found = ids.map(async (id) => {
    const attachment = known.get(id) ?? (await result(store.get(ATTACHMENT + id)));
    if (attachment === undefined) throw new Error("One of its files is no longer stored.");
    return [id, attachment] as const;
  });
  return new Map(await Promise.all(found));
}

/** The content of an outline whose attachments are stored. */
export const readOutline = (id: string, outline: unknown, ids: string[]) =>
  transact("readonly", (store) => attached(store, id, outline, ids));

async function attached(store: IDBObjectStore, id: string, outline: unknown, ids: string[]) {
  const attachments = await attachmentsIn(store, ids);
  noteAttachments(id, attachments);
  return attach(outline, attachments);
}

export const readRecord = (id: string) =>
  transact("readonly", async (store) => {
    const entry = await entryOf(store, id);
    if (!entry) return readReleased(store, id);
    return attached(store, id, await result(store.get(OUTLINE + id)), entry.attachments);
  });

export async function writeRecord({ label, content, writtenAt }: Written): Promise<void> {
  const { outline, attachments } = detach(content);
  await transact("readwrite", async (store) => {
    const old = await entryOf(store, label.id);
    // Another tab may be recovering this record from the journal, as it was before a reload.
    if (old && old.label.tab === label.tab && old.writtenAt > writtenAt) return;
    for (const [id, attachment] of attachments) {
      const isStored = await result(store.count(ATTACHMENT + id));
      if (!isStored) store.put(attachment, ATTACHMENT + id);
    }
    const entry: Entry = { label, writtenAt, attachments: [...attachments.keys()] };
    store.put(entry, ENTRY + label.id);
    store.put(outline, OUTLINE + label.id);
    const dropped = old?.attachments.filter((id) => !attachments.has(id));
    await deleteUnused(store, dropped);
  });
  noteAttachments(label.id, attachments);
}

export async function deleteRecord(id: string): Promise<void> {
  await transact("readwrite", async (store) => {
    const old = await entryOf(store, id);
    store.delete(ENTRY + id);
    store.delete(OUTLINE + id);
    await deleteUnused(store, old?.attachments);
    await deleteReleased(store, id);
  });
  noteAttachments(id, new Map());
}

async function deleteUnused(store: IDBObjectStore, ids: string[] = []): Promise<void> {
  if (!ids.length) return;
  const used = new Set((await allEntries(store)).flatMap((entry) => entry.attachments));
  for (const id of ids) if (!used.has(id)) store.delete(ATTACHMENT + id);
}

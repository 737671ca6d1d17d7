// All that this browser keeps: work, code, answers, the shelf. A record counts as there from the
// moment it is put. If storage is off, full or slow, it waits in memory, and is still listed.

import { batch, computed, signal } from "@preact/signals";
import { isFramed } from "../../site";
import { tryStorage } from "../../storage";
import { patience, track, trackBriefly } from "../activity";
import { newTextLength } from "./attachments";
import { addToJournal, fitsInJournal, readJournal, removeFromJournal } from "./journal";
import { deleteRecord, readLabels, readRecord, type Written, writeRecord } from "./transactions";
import type { Label } from "./version2";

const LONG_TEXT = 100_000;
const LONG_TEXT_PAUSE_SECONDS = 0.8;

/** A signal of values by id, whose map is replaced at each change. */
export function table<T>() {
  const rows = signal(new Map<string, T>());
  const set = (id: string, value?: T) => {
    if (rows.peek().get(id) === value) return;
    const changed = new Map(rows.peek());
    if (value === undefined) changed.delete(id);
    else changed.set(id, value);
    rows.value = changed;
  };
  return { rows, set, get: (id: string) => rows.peek().get(id) };
}

const written = table<Label>();
const waiting = table<Written>();
const failed = table<"full" | "off">();
/** The last transaction that was asked for on each record. The next one waits for it. */
const queues = new Map<string, Promise<unknown>>();
/** Some browsers refuse even a channel to a frame that may not store anything. */
const isAllowed = tryStorage("localStorage", () => true);
const otherTabs = isAllowed ? new BroadcastChannel("bpe-playground:v2") : undefined;
let lastWrittenAt = 0;
let lastWriteEnded = -Infinity;

/** The latest first. */
export const labels = computed(() => {
  const all = new Map(written.rows.value);
  for (const [id, { label }] of waiting.rows.value) all.set(id, label);
  return [...all.values()].sort((a, b) => b.editedAt - a.editedAt);
});

/** Why some record is not written. */
export const saveFailure = computed(() => [...failed.rows.value.values()].at(0));

function enqueue<T>(id: string, task: () => Promise<T>): Promise<T> {
  const queued = (queues.get(id) ?? Promise.resolve()).then(task, task);
  queues.set(id, queued);
  return queued;
}

function announce(id: string, label?: Label): void {
  if (!waiting.get(id)) removeFromJournal(id);
  failed.set(id);
  written.set(id, label);
  otherTabs?.postMessage({ id, label });
}

otherTabs?.addEventListener("message", ({ data }: MessageEvent<{ id: string; label?: Label }>) =>
  written.set(data.id, data.label),
);

/** Writes the record as it is when the writes before it have ended, so that quick edits share one write. */
async function write(id: string): Promise<boolean> {
  const record = waiting.get(id);
  if (!record) return true;
  try {
    await writeRecord(record);
  } catch (error) {
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    if (waiting.get(id)) failed.set(id, isFull ? "full" : "off");
    return false;
  }
  lastWriteEnded = performance.now();
  batch(() => {
    if (waiting.get(id) === record) waiting.set(id);
    announce(id, record.label);
  });
  return true;
}

/** A long text is written whole, so the keystrokes that follow a write share the next one. */
async function writeSparingly(id: string): Promise<boolean> {
  const left = LONG_TEXT_PAUSE_SECONDS - (performance.now() - lastWriteEnded) / 1000;
  if (left > 0 && newTextLength(waiting.get(id)?.content) > LONG_TEXT) await patience(left);
  return write(id);
}

let hasAskedToPersist = false;

/** Otherwise the browser may clear this site's storage. Firefox asks the user, so a text will not do. */
function askToPersist({ kind }: Label): void {
  if (hasAskedToPersist || isFramed || !["shelf", "code", "progress"].includes(kind)) return;
  hasAskedToPersist = true;
  navigator.storage?.persist?.().catch(() => {});
}

/** True once the record is written, and false if that failed. */
export async function put(label: Label, content: unknown): Promise<boolean> {
  askToPersist(label);
  lastWrittenAt = Math.max(Date.now(), lastWrittenAt + 1);
  const record = { label, content, writtenAt: lastWrittenAt };
  const isSmall = fitsInJournal(record);
  waiting.set(label.id, record);
  // Copying 90 MB into a full store at each keystroke would stall the typing.
  if (failed.get(label.id) && !isSmall) return false;
  const writing = enqueue(label.id, () => writeSparingly(label.id));
  const isWritten = await (isSmall ? trackBriefly : track)(writing);
  if (isWritten) writeAgain(fitsInJournal);
  return isWritten;
}

/** True once all that was put is written, and false if some of that failed. */
export const isAllWritten = () =>
  Promise.allSettled(queues.values()).then(() => !saveFailure.peek());

/** Tries again the records that failed. */
export function writeAgain(which: (record: Written) => boolean = () => true): void {
  for (const [id, record] of waiting.rows.peek()) {
    if (failed.get(id) && which(record)) trackBriefly(enqueue(id, () => write(id)));
  }
}

export async function get(id: string): Promise<unknown> {
  const content = waiting.get(id)?.content ?? (await readRecord(id));
  if (content === undefined) throw new Error("It was deleted in another tab.");
  return content;
}

export async function remove(id: string): Promise<void> {
  waiting.set(id);
  await enqueue(id, async () => {
    if (written.get(id)) await deleteRecord(id);
    announce(id);
  });
  writeAgain();
}

async function list(): Promise<void> {
  const recovered = await readJournal();
  for (const record of recovered) waiting.set(record.label.id, record);
  const found = await readLabels().catch((error) => {
    // A frame that may not use storage has nothing in it. Any other failure may hide work.
    if (!isAllowed || error?.name === "SecurityError") return [];
    throw error;
  });
  const stored = found.map((label) => [label.id, label] as const);
  written.rows.value = new Map([...stored, ...written.rows.peek()]);
  for (const { label } of recovered) enqueue(label.id, () => write(label.id));
}

/** Settles when `labels` is complete, however long storage takes. */
export const listed = list();
listed.catch(() => {});

const journalAll = () => [...waiting.rows.peek().values()].map(addToJournal).every(Boolean);

addEventListener("pagehide", journalAll);
// A frame has no business holding up the page around it.
if (!isFramed) addEventListener("beforeunload", (event) => journalAll() || event.preventDefault());

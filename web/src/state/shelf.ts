// A small shelf of named tokenizers, kept in this browser and the same in all its tabs.
import { computed, effect, signal } from "@preact/signals";
import * as v from "valibot";
import { SHELF_SIZE } from "../python/declared";
import { messageOf, problem, trackBriefly } from "./activity";
import { freeName, isEqual, TokenizerSource } from "./sources";
import { newId } from "./stored/database";
import { get, labels, listed, put, remove } from "./stored/records";
import { Label } from "./stored/version2";

interface ShelfItem {
  label: Label;
  name: string;
  source: TokenizerSource;
}

const shelfLabels = computed(() =>
  labels.value.filter(({ kind }) => kind === "shelf" || kind === "removed").reverse(),
);

/** By the id of the record, whose tokenizer never changes. */
const sources = signal<Record<string, TokenizerSource>>({});
const requested = new Set<string>();

function noteSource(id: string, source: TokenizerSource): void {
  requested.add(id);
  sources.value = { ...sources.peek(), [id]: source };
}

async function readSource({ id, title }: Label): Promise<void> {
  requested.add(id);
  try {
    noteSource(id, v.parse(TokenizerSource, await get(id)));
  } catch (error) {
    const message = `“${title}” could not be read from the shelf. (${messageOf(error)})`;
    problem.value = { place: "shelf", message };
  }
}

effect(() => {
  for (const label of shelfLabels.value) {
    if (!requested.has(label.id)) queueMicrotask(() => trackBriefly(readSource(label)));
    requested.add(label.id);
  }
});

const named = (source: TokenizerSource, name: string) =>
  source.kind === "files" ? { ...source, name } : source;

// As JSON, so that a keystroke, which changes `labels`, does not make every list of choices anew.
const shelfJson = computed(() => JSON.stringify(shelfLabels.value));

const items = computed(() =>
  (JSON.parse(shelfJson.value) as Label[])
    .filter(({ id }) => sources.value[id])
    .map((label): ShelfItem => ({ label, name: label.title, source: sources.value[label.id] })),
);

export const shelf = computed(() => items.value.filter(({ label }) => label.kind === "shelf"));
/** Taken off the shelf, but not yet deleted. */
export const removed = computed(() => items.value.filter(({ label }) => label.kind === "removed"));

/** A file must have the shelf's name too. */
export const isFromShelf = (source: TokenizerSource) =>
  items.peek().some((item) => isEqual(item.source, source));

const names = () =>
  shelfLabels.peek().flatMap(({ kind, title }) => (kind === "shelf" ? title : []));

async function add(name: string, source: TokenizerSource): Promise<void> {
  if (names().length >= SHELF_SIZE) {
    throw new Error(`The shelf holds ${SHELF_SIZE} tokenizers. Remove one, or download this one.`);
  }
  const label = v.parse(Label, { id: newId(), kind: "shelf", title: name, editedAt: Date.now() });
  const content = named(source, name);
  noteSource(label.id, content);
  if (await put(label, content)) return;
  throw new Error(
    `This browser's storage is off or full, so “${name}” is on the shelf only until the page ` +
      "is closed. Download the tokenizer to keep it.",
  );
}

export async function keepOnShelf(typedName: string, source: TokenizerSource): Promise<void> {
  const name = typedName.trim();
  if (!name) throw new Error("Give the tokenizer a name.");
  await listed.catch(() => {});
  if (names().includes(name)) {
    throw new Error(`The shelf already has “${name}”. Choose another name, or remove that one.`);
  }
  await add(name, source);
}

export const removeFromShelf = ({ label, source }: ShelfItem) =>
  put({ ...label, kind: "removed" }, source);

export const deleteForGood = ({ label }: ShelfItem) => remove(label.id);

export async function putBack(item: ShelfItem): Promise<void> {
  const name = freeName(item.name, (other) => names().includes(other));
  await add(name, item.source);
  await deleteForGood(item);
}

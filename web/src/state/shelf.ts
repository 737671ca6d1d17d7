// A small shelf of named tokenizers, kept in this browser.
import { signal } from "@preact/signals";
import * as v from "valibot";
import { SHELF_SIZE } from "../limits";
import { Shelf, VERSION } from "./schema";
import { change, readMany } from "./storage";
import { tokenizer } from "./tokenizer";

const KEY = `v${VERSION}:shelf`;

export const shelf = signal<Shelf>([]);

const parsed = (stored: unknown): Shelf => v.parse(Shelf, stored ?? []);

export async function loadShelf(): Promise<void> {
  const read = v.safeParse(Shelf, (await readMany([KEY]))?.[0]);
  if (read.success) shelf.value = read.output;
}

/** True if the change was stored. Otherwise it lasts only until the page is closed. */
async function editShelf(edit: (items: Shelf) => Shelf): Promise<boolean> {
  const stored = await change(KEY, (old) => edit(parsed(old)));
  shelf.value = stored ?? edit(shelf.peek());
  return stored !== undefined;
}

export async function keepOnShelf(typedName: string): Promise<void> {
  const name = typedName.trim();
  await loadShelf();
  if (!name) throw new Error("Give the tokenizer a name.");
  if (shelf.peek().some((item) => item.name === name)) {
    throw new Error(`The shelf already has “${name}”. Choose another name, or remove that one.`);
  }
  if (shelf.peek().length >= SHELF_SIZE) {
    throw new Error(`The shelf holds ${SHELF_SIZE} tokenizers. Remove one, or download this one.`);
  }
  const { source } = tokenizer.peek();
  const item = { name, source: source.kind === "files" ? { ...source, name } : source };
  if (await editShelf((items) => [...items, item])) return;
  throw new Error(
    "This browser's storage is off or full, so the shelf lasts only until the page is closed. " +
      "Download the tokenizer to keep it.",
  );
}

export const removeFromShelf = (name: string) =>
  editShelf((items) => items.filter((item) => item.name !== name));

// Work and shelves that version 1 saved, as records. They stay where they are until the user
// deletes them, since a copy of that release may still run under the same origin.
import * as v from "valibot";
import { samePage } from "../place";
import { result } from "./database";
import { fromVersion1, Shelf, Slots } from "./version1";
import { Label } from "./version2";

const [SLOTS, SHELF] = ["v1:slots", "v1:shelf"];
const PARTS = ["work", "corpus", "tokenizer", "recent"];

type Slot = v.InferOutput<typeof Slots>[number];

const keyOf = (part: string, { tab, place }: Slot) => `v1:${part}:${tab}:${place}`;
const workId = (slot: Slot) => keyOf("work", slot);
const shelfId = ({ name }: { name: string }) => `${SHELF}:${name}`;

const slotsIn = async (store: IDBObjectStore) =>
  v.parse(v.fallback(Slots, []), await result(store.get(SLOTS)));
const shelfIn = async (store: IDBObjectStore) =>
  v.parse(v.fallback(Shelf, []), await result(store.get(SHELF)));

export async function releasedLabels(store: IDBObjectStore): Promise<Label[]> {
  const [slots, shelf] = await Promise.all([slotsIn(store), shelfIn(store)]);
  const works = await Promise.all(slots.map((slot) => result(store.get(workId(slot)))));
  const ofWork = slots.map((slot, index) => ({
    id: workId(slot),
    kind: "work",
    title: String(works[index]?.text).slice(0, 100),
    place: samePage(slot.place),
    tab: slot.tab,
    revision: workId(slot),
    editedAt: -index,
  }));
  const ofShelf = shelf.map((item, index) => ({
    id: shelfId(item),
    kind: "shelf",
    title: item.name,
    editedAt: index - shelf.length,
  }));
  return v.parse(v.array(Label), [...ofWork.filter((_, index) => works[index]), ...ofShelf]);
}

/** In the shape of version 2. */
export async function readReleased(store: IDBObjectStore, id: string): Promise<unknown> {
  const slot = (await slotsIn(store)).find((other) => workId(other) === id);
  if (!slot) return (await shelfIn(store)).find((item) => shelfId(item) === id)?.source;
  const parts = PARTS.map(async (part) => [part, await result(store.get(keyOf(part, slot)))]);
  return fromVersion1(Object.fromEntries(await Promise.all(parts)));
}

export async function deleteReleased(store: IDBObjectStore, id: string): Promise<void> {
  const [slots, shelf] = await Promise.all([slotsIn(store), shelfIn(store)]);
  const slot = slots.find((other) => workId(other) === id);
  const item = shelf.find((other) => shelfId(other) === id);
  const without = <T>(all: T[], one: T) => all.filter((other) => other !== one);
  if (item) store.put(without(shelf, item), SHELF);
  if (!slot) return;
  for (const part of PARTS) store.delete(keyOf(part, slot));
  store.put(without(slots, slot), SLOTS);
}

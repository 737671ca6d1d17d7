// Keeps work across a reload. The bare page, each link and each embed is a place of its own, and
// at each place every tab has its own slot, so that none overwrites another.
import { effect, signal } from "@preact/signals";
import * as v from "valibot";
import { isFramed, isPreview } from "../site";
import { track } from "./activity";
import { fragment } from "./options";
import { Slots, Snapshot, VERSION } from "./schema";
import { takeSnapshot } from "./snapshot";
import { change, readMany, removeMany, writeMany } from "./storage";
import { awaitedTokenizer } from "./tokenizer";

type Slot = Slots[number];

const PARTS = ["work", "corpus", "tokenizer", "recent"] as const;
const SLOTS_KEY = `v${VERSION}:slots`;
const TAB_KEY = "bpe-playground:tab";
const MOST_SLOTS = 40;
const MOST_SLOTS_A_PLACE = 3;

export const isSaveFailing = signal(false);

const keyOf = ({ place, tab }: Slot, part: string) => `v${VERSION}:${part}:${tab}:${place}`;

function nameOfTab(): string {
  try {
    const name = sessionStorage.getItem(TAB_KEY) ?? Math.random().toString(36).slice(2);
    sessionStorage.setItem(TAB_KEY, name);
    return name;
  } catch {
    return "";
  }
}

export function currentSlot(): Slot {
  const page = `${location.pathname}#${fragment.peek()}`;
  if (!isFramed) return { place: page, tab: nameOfTab() };
  // Two frames may have one address. Their position in the host page tells them apart.
  let position = 0;
  while (position < parent.length && parent[position] !== window) position += 1;
  const host = document.referrer.startsWith(location.href.split("#")[0]) ? "" : document.referrer;
  return { place: `frame ${position} ${window.name} ${host} ${page}`, tab: nameOfTab() };
}

const slotsIn = (stored: unknown) => v.parse(v.fallback(Slots, []), stored);

/** This tab's work at the slot's place, or else the latest of any tab. */
export async function loadSaved({ place, tab }: Slot): Promise<Snapshot | undefined> {
  const here = slotsIn((await readMany([SLOTS_KEY]))?.[0]).filter((slot) => slot.place === place);
  const slot = here.find((other) => other.tab === tab) ?? here.at(0);
  const parts = slot && (await readMany(PARTS.map((part) => keyOf(slot, part))));
  if (!parts?.[0]) return undefined;
  const read = v.safeParse(Snapshot, Object.fromEntries(PARTS.map((part, n) => [part, parts[n]])));
  return read.success ? read.output : undefined;
}

/** Saves into `slot` at each change, and first `atOnce`, until the returned function is called. */
export function keepSaving(slot: Slot, atOnce: boolean, onSave: () => void): () => void {
  if (isPreview) return () => {};
  let written: Partial<Snapshot> = {};
  let latest: Snapshot | undefined;
  let hasWork = atOnce;
  let wasAwaiting = false;
  let isWriting = false;
  const failed = new Set<string>();

  // One write at a time, and only the parts that changed: a corpus may be many megabytes.
  const write = async () => {
    isWriting = true;
    while (latest && written !== latest) {
      const snapshot = latest;
      if (!(await bringToFront(slot))) written = {};
      for (const part of PARTS.filter((name) => written[name] !== snapshot[name])) {
        if (await writeMany([[keyOf(slot, part), snapshot[part]]])) failed.delete(part);
        else failed.add(part);
      }
      written = snapshot;
      isSaveFailing.value = failed.size > 0;
    }
    isWriting = false;
  };

  return effect(() => {
    // The arrival of the link's own tokenizer is not the user's work.
    hasWork ||= latest !== undefined && !(wasAwaiting && !awaitedTokenizer.value);
    wasAwaiting = awaitedTokenizer.value !== null;
    latest = takeSnapshot();
    if (!hasWork) return;
    onSave();
    if (!isWriting) track(write());
  });
}

/** Forgets the slots used longest ago. False if `slot` is new, or was itself forgotten. */
async function bringToFront(slot: Slot): Promise<boolean> {
  let isKnown = true;
  let dropped: Slots = [];
  await change(SLOTS_KEY, (stored) => {
    const old = slotsIn(stored);
    const others = old.filter(({ place, tab }) => place !== slot.place || tab !== slot.tab);
    const slots = [slot, ...others];
    const surplus = slots.filter(({ place }) => place === slot.place).slice(MOST_SLOTS_A_PLACE);
    const isBarePage = ({ place }: Slot) => /^\/.*#$/.test(place);
    isKnown = others.length < old.length;
    dropped = [...surplus, ...slots.slice(MOST_SLOTS).filter((other) => !isBarePage(other))];
    return slots.filter((other) => !dropped.includes(other));
  });
  if (dropped.length)
    await removeMany(dropped.flatMap((old) => PARTS.map((part) => keyOf(old, part))));
  return isKnown;
}

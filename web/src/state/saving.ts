// Keeps work across a reload. The bare page, each link and each embed has a slot of its own.
import { effect, signal } from "@preact/signals";
import * as v from "valibot";
import { isFramed, isPreview } from "../site";
import { track } from "./activity";
import { fragment } from "./options";
import { Snapshot, VERSION } from "./schema";
import { takeSnapshot } from "./snapshot";
import { change, readMany, removeMany, writeMany } from "./storage";

const PARTS = ["work", "corpus", "tokenizer"] as const;
const MOST_LINK_SLOTS = 40;

export const isSaveFailing = signal(false);

const keyOf = (slot: string, part: string) => `v${VERSION}:${part}:${slot}`;

export function currentSlot(): string {
  const page = `${location.pathname}#${fragment.peek()}`;
  if (!isFramed) return page;
  // Two frames may have one address. Their place in the host page tells them apart.
  let place = 0;
  while (place < parent.length && parent[place] !== window) place += 1;
  const host = document.referrer.startsWith(location.href.split("#")[0]) ? "" : document.referrer;
  return `frame ${place} ${window.name} ${host} ${page}`;
}

export async function loadSaved(slot: string): Promise<Snapshot | undefined> {
  const [work, corpus, tokenizer] = (await readMany(PARTS.map((part) => keyOf(slot, part)))) ?? [];
  const read = v.safeParse(Snapshot, { work, corpus, tokenizer });
  return work && read.success ? read.output : undefined;
}

/** Saves into `slot` at each change, and first `atOnce`, until the returned function is called. */
export function keepSaving(slot: string, atOnce: boolean): () => void {
  if (isPreview) return () => {};
  const written: Partial<Record<(typeof PARTS)[number], unknown>> = {};
  let latest: Snapshot | undefined;
  let isWriting = false;

  // One write at a time, and only the parts that changed: a corpus may be many megabytes.
  const write = async () => {
    isWriting = true;
    if (!written.work) await makeRoomFor(slot);
    while (latest && written.work !== latest.work) {
      const snapshot = latest;
      const changed = PARTS.filter((part) => written[part] !== snapshot[part]);
      Object.assign(written, snapshot);
      const saved = await Promise.all(
        changed.map((part) => writeMany([[keyOf(slot, part), snapshot[part]]])),
      );
      if (changed.length > 1 || !isSaveFailing.peek()) isSaveFailing.value = saved.includes(false);
    }
    isWriting = false;
  };

  return effect(() => {
    const isChange = latest !== undefined;
    latest = takeSnapshot();
    if ((isChange || atOnce) && !isWriting) track(write());
  });
}

/** Forgets the work done on the links and embeds that were used longest ago. */
async function makeRoomFor(slot: string): Promise<void> {
  if (!isFramed && !fragment.peek()) return;
  let dropped: string[] = [];
  await change("slots", (old) => {
    const slots = [slot, ...(Array.isArray(old) ? old : []).filter((other) => other !== slot)];
    dropped = slots.splice(MOST_LINK_SLOTS);
    return slots;
  });
  await removeMany(dropped.flatMap((old) => PARTS.map((part) => keyOf(old, part))));
}

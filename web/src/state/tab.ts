// This tab's name, which no other live tab has, and what it showed last. Both outlast a reload.

import * as v from "valibot";
import { isFramed } from "../site";
import { tryStorage } from "../storage";
import { currentPlace } from "./place";
import { newId } from "./stored/database";
import { StoredPosition } from "./work";

// The frames of a page share one sessionStorage.
const NAME_KEY = `bpe-playground:tab${isFramed ? `:${currentPlace()}` : ""}`;
const SHOWN_PREFIX = "bpe-playground:v2:shown:";

/** Holds a lock on `name` until the page closes. False if another page does, or locks are off. */
function claim(name: string): Promise<boolean> {
  return new Promise<boolean>((resolve, reject) => {
    const hold = (lock: Lock | null) => {
      resolve(lock !== null);
      return lock && new Promise(() => {});
    };
    navigator.locks.request(`bpe-playground:${name}`, { ifAvailable: true }, hold).catch(reject);
  }).catch(() => false);
}

/** A duplicated tab starts with a copy of sessionStorage, finds the name held, and takes another. */
async function nameTab(): Promise<string> {
  const former = tryStorage("sessionStorage", (storage) => storage.getItem(NAME_KEY));
  if (former && (await claim(former))) return former;
  const name = newId();
  await claim(name);
  tryStorage("sessionStorage", (storage) => storage.setItem(NAME_KEY, name));
  return name;
}

export let tab = "";
export const tabNamed = nameTab().then((name) => {
  tab = name;
});

const Shown = v.object({
  /** That of the record. Without one, the page was as its address asks. */
  id: v.optional(v.string()),
  /** The last record of work that was shown, which outlasts Start over. */
  lastWork: v.optional(v.string()),
  position: StoredPosition,
});
type Shown = v.InferOutput<typeof Shown>;

/** For the way back from a lesson when sessionStorage is off. */
const shownSinceLoad = new Map<string, Shown>();

export const lastShown = (place: string) =>
  shownSinceLoad.get(place) ??
  tryStorage("sessionStorage", (storage) =>
    v.parse(Shown, JSON.parse(storage.getItem(SHOWN_PREFIX + place) ?? "")),
  );

export function noteShown(place: string, shown: Shown): void {
  shownSinceLoad.set(place, shown);
  tryStorage("sessionStorage", (storage) =>
    storage.setItem(SHOWN_PREFIX + place, JSON.stringify(shown)),
  );
}

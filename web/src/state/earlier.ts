// Earlier work: every saved piece of work other than the one in hand.
import { computed, effect, signal, untracked } from "@preact/signals";
import { isFramed } from "../site";
import { isInEmbed, mayBeHere } from "./place";
import { hasLock } from "./presentation";
import { isEdited, saveAsLatest, savedAs } from "./saving";
import { labels, remove } from "./stored/records";
import type { Label } from "./stored/version2";
import { lastShown, tab } from "./tab";

export interface Arrival {
  place: string;
  /**
   * What became of the work that was saved there. "waiting" is for slow storage, and "late" is
   * when the user began other work meanwhile. "replaced" is by the host page's text.
   */
  saved: "shown" | "declined" | "not asked for" | "started over" | "waiting" | "late" | "replaced";
  isLinkBad?: boolean;
}

export const arrival = signal<Arrival>();

/** The latest first, and one of each set of copies. A frame or a locked page has only its own. */
export const earlierWork = computed(() => {
  const seen = new Set([savedAs.value?.revision]);
  const isAnywhere = !isFramed && !hasLock.value;
  return labels.value.filter(
    ({ id, kind, place, revision }) =>
      kind === "work" &&
      id !== savedAs.value?.id &&
      (isAnywhere || mayBeHere(place, arrival.value?.place ?? "")) &&
      !seen.has(revision) &&
      seen.add(revision),
  );
});

const ONLY_A_LAB = /#(&?(view=lab|(lab|stage)=[^&]*))+$/;

/** The work that the user may have expected to see: this tab's own, before another tab's. */
export const workToResume = computed(() => {
  const { place = "", saved, isLinkBad } = arrival.value ?? {};
  if (saved === "shown" || saved === "declined") return undefined;
  if (isEdited.value && saved !== "late") return undefined;
  const others = labels.value.filter(({ kind, id }) => kind === "work" && id !== savedAs.value?.id);
  const left = others.find(({ id }) => id === lastShown(place)?.lastWork);
  if (left || saved === "started over") return left;
  const here = others.filter((label) => mayBeHere(label.place, place));
  // A bad link has no work of its own, and nor has one that only leads to a lab.
  const hasNone = !isFramed && (isLinkBad || (!here.length && ONLY_A_LAB.test(place)));
  const offered = hasNone ? others.filter((label) => !isInEmbed(label.place)) : here;
  return offered.find((label) => label.tab === tab) ?? offered.at(0);
});

export function deleteEarlierWork(chosen: Label[]): Promise<unknown> {
  const revisions = new Set(chosen.map(({ revision }) => revision));
  const copies = labels.peek().filter(({ revision }) => revisions.has(revision));
  return Promise.all(copies.map(({ id }) => remove(id)));
}

// The work in hand is earlier work to every other tab, where it can be deleted by mistake.
effect(() => {
  const label = savedAs.value;
  if (label && !labels.value.some(({ id }) => id === label.id))
    untracked(() => saveAsLatest(label));
});

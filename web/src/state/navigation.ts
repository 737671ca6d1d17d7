// Decides what the page shows when it opens or its fragment changes: a link, or saved work.
import { isFramed } from "../site";
import { messageOf, newestOnly, problem, track } from "./activity";
import { readLink } from "./link";
import { fragment, parameters } from "./options";
import { currentSlot, keepSaving, loadSaved } from "./saving";
import { DEFAULTS, type Snapshot } from "./schema";
import { applySnapshot, takeSnapshot } from "./snapshot";
import { work } from "./work";

const nextArrival = newestOnly();
let stopSaving: (() => void) | undefined;
/** The user's own work, set aside during lessons. In memory, as storage may be off. */
let beforeLessons: { fragment: string; snapshot: Snapshot } | undefined;

async function arrive(prefersSaved: boolean): Promise<void> {
  const signal = nextArrival();
  stopSaving?.();
  fragment.value = location.hash.slice(1);
  const slot = currentSlot();
  let snapshot = beforeLessons?.fragment === fragment.peek() ? beforeLessons.snapshot : undefined;
  let complaint: string | undefined;
  if (snapshot) beforeLessons = undefined;
  else if (prefersSaved) snapshot = await loadSaved(slot);
  const isFresh = !snapshot;
  snapshot ??= await readLink(parameters.peek()).catch((error) => {
    complaint = messageOf(error);
    return DEFAULTS;
  });
  if (signal.aborted) return;
  problem.value = null;
  track(applySnapshot(snapshot));
  if (complaint) problem.value = { place: "link", message: complaint };
  // A link opened afresh replaces what was done on it before, or a reload would bring that back.
  stopSaving = keepSaving(slot, isFresh && !prefersSaved);
}

/** A link that is followed shows what its author meant; a reload, what the user made of it. */
export function followAddress(): Promise<void> {
  addEventListener("hashchange", () => track(arrive(!location.hash)));
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const isReturn = ["reload", "back_forward"].includes(navigation?.type);
  return track(arrive(isFramed || isReturn || !location.hash));
}

export const startOver = () => track(arrive(false));

/** The present fragment's presentation options, with `more` in place of its state. */
function fragmentWith(more: Record<string, string>): string {
  const options = ["embed", "lock", "views", "theme", "parent"];
  const kept = [...parameters.peek()].filter(([name]) => options.includes(name));
  return String(new URLSearchParams([...kept, ...Object.entries(more)]));
}

function go(to: string): void {
  if (to === fragment.peek()) startOver();
  else {
    track(new Promise((arrived) => addEventListener("hashchange", arrived, { once: true })));
    location.hash = to;
  }
}

/** A lesson has an address of its own, so it leaves the user's work alone. */
export function startLesson(lesson: string): void {
  if (!parameters.peek().has("lesson")) {
    beforeLessons = { fragment: fragment.peek(), snapshot: takeSnapshot() };
  }
  go(fragmentWith({ lesson }));
}

export function leaveLesson(): void {
  if (parameters.peek().has("lesson")) go(beforeLessons?.fragment ?? fragmentWith({}));
  else work.lesson.value = null;
}

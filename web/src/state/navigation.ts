// Decides what the page shows when it opens or its fragment changes: a link, or saved work.
import { signal } from "@preact/signals";
import { isFramed } from "../site";
import { messageOf, newestOnly, problem, track } from "./activity";
import { readLink } from "./link";
import { fragment, parameters } from "./options";
import { currentSlot, keepSaving, loadSaved } from "./saving";
import { DEFAULTS, type Snapshot } from "./schema";
import { applySnapshot, takeSnapshot } from "./snapshot";
import { work } from "./work";

/** Kept with a step of the tab's history, so it outlasts a reload and the Back button. */
interface Visit {
  hasWork?: boolean;
  /** The fragment from which the lessons were entered. */
  lessonsFrom?: string;
}

const visit = (): Visit => history.state ?? {};
const nextArrival = newestOnly();
let stopSaving: (() => void) | undefined;
/** The user's own work, set aside during lessons. In memory too, as storage may be off. */
let beforeLessons: { fragment: string; snapshot: Snapshot } | undefined;

/** Work that was done on this link before. On offer until something is changed. */
export const earlierWork = signal<Snapshot | undefined>(undefined);

function noteWork(): void {
  earlierWork.value = undefined;
  if (!visit().hasWork) history.replaceState({ ...visit(), hasWork: true }, "");
}

/** A link that is followed shows what its author meant; a return, what the user made of it. */
async function arrive(startsOver = false): Promise<void> {
  const signal = nextArrival();
  stopSaving?.();
  fragment.value = location.hash.slice(1);
  const slot = currentSlot();
  const setAside = beforeLessons?.fragment === fragment.peek() ? beforeLessons.snapshot : undefined;
  if (setAside) beforeLessons = undefined;
  const saved = startsOver ? undefined : (setAside ?? (await loadSaved(slot)));
  const isReturn = setAside || visit().hasWork || isFramed || !fragment.peek();
  let complaint: string | undefined;
  const complain = (error: unknown) => {
    complaint = messageOf(error);
    return DEFAULTS;
  };
  const snapshot = (isReturn && saved) || (await readLink(parameters.peek()).catch(complain));
  if (signal.aborted) return;
  problem.value = null;
  track(applySnapshot(snapshot));
  if (complaint) problem.value = { place: "link", message: complaint };
  earlierWork.value = snapshot === saved ? undefined : saved;
  stopSaving = keepSaving(slot, startsOver, noteWork);
}

export function followAddress(): Promise<void> {
  addEventListener("hashchange", () => track(arrive()));
  return track(arrive());
}

export const startOver = () => track(arrive(true));

export function resumeEarlierWork(): void {
  noteWork();
  track(arrive());
}

/** The present fragment's presentation options, with `more` in place of its state. */
function fragmentWith(more: Record<string, string>): string {
  const options = ["embed", "lock", "views", "theme", "parent"];
  const kept = [...parameters.peek()].filter(([name]) => options.includes(name));
  return String(new URLSearchParams([...kept, ...Object.entries(more)]));
}

async function go(to: string, state: Visit): Promise<void> {
  history.pushState(state, "", `${location.href.split("#")[0]}#${to}`);
  await track(arrive());
  document.querySelector("main")?.focus({ preventScroll: true });
  scrollTo(0, 0);
}

/** A lesson has an address of its own, so it leaves the user's work alone. */
export function startLesson(lesson: string): void {
  let { lessonsFrom } = visit();
  if (!parameters.peek().has("lesson")) {
    lessonsFrom = fragment.peek();
    beforeLessons = { fragment: lessonsFrom, snapshot: takeSnapshot() };
  }
  go(fragmentWith({ lesson }), { lessonsFrom });
}

export function leaveLesson(): void {
  if (!parameters.peek().has("lesson")) work.lesson.value = null;
  else go(visit().lessonsFrom ?? fragmentWith({}), { hasWork: true });
}

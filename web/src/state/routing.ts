// Decides what the page shows when it opens or its fragment changes: a link, or saved work.
import { batch } from "@preact/signals";
import { isFramed } from "../site";
import { attempt, messageOf, newestOnly, patience, problem, track } from "./activity";
import { checkCorpus } from "./corpus";
import { type Arrival, arrival } from "./earlier";
import { addressWith, isAddress, readLink, unescaped } from "./link";
import { currentPlace, host, isInEmbed } from "./place";
import { fragment, hasLock } from "./presentation";
import {
  findSaved,
  isEdited,
  readSaved,
  type Saved,
  saveAsLatest,
  saveBlank,
  savedAs,
  startSaving,
} from "./saving";
import { newId } from "./stored/database";
import { listed } from "./stored/records";
import type { Label } from "./stored/version2";
import { stopOpening } from "./switching";
import { lastShown, tabNamed } from "./tab";
import { forgetTraining } from "./training";
import { DEFAULTS, work as inHand, readPosition, type UserWork, writeWork } from "./work";

/** Kept with a step of the tab's history, so it outlasts a reload and the Back button. */
interface Visit {
  /** Whether the page has been at this step before. If not, a link is being followed. */
  isReturn?: boolean;
  /** The fragment from which the lessons were entered. */
  lessonsFrom?: string;
}

export const visit = (): Visit => history.state ?? {};

const LESSON_WAIT_SECONDS = 2;

const nextArrival = newestOnly();
/** Saved work that arrives late must not replace it. */
let hasGivenText = false;

/** Puts `work` in hand, and ends whatever was under way for the work before it. */
function show(work: UserWork, how: Arrival, label?: Label, id?: string): void {
  batch(() => {
    stopOpening();
    forgetTraining();
    problem.value = null;
    fragment.value = location.hash.slice(1);
    arrival.value = how;
    writeWork(work);
    startSaving(how.place, label, id);
  });
  checkCorpus();
}

/** The site's own lessons open at once. The player reads any other, or one that is slow to come. */
async function lessonStart(parameters: URLSearchParams): Promise<UserWork> {
  const name = parameters.get("lesson");
  if (!name || parameters.has("state")) return DEFAULTS;
  const loading = isAddress(name) ? undefined : import("./lessons/library");
  const reading = loading?.then(({ firstPage }) => firstPage(name)).catch(() => undefined);
  const page = await Promise.race([reading, patience(LESSON_WAIT_SECONDS)]);
  return page ?? { ...DEFAULTS, lessonStep: null };
}

/** The work that the address asks for. For a bad link that is the default, with a complaint. */
async function linkedWork(): Promise<{ work: UserWork; complaint?: string }> {
  const parameters = new URLSearchParams(location.hash.slice(1));
  try {
    return { work: await readLink(parameters, await lessonStart(parameters)) };
  } catch (error) {
    return { work: DEFAULTS, complaint: messageOf(error) };
  }
}

function complain(message?: string): void {
  if (message) problem.value = { place: "link", message };
}

/** Storage that answers at all gets longer, since a large corpus takes a while to read. */
async function storageIsLate(): Promise<"waiting"> {
  const hasAnswered = await Promise.race([Promise.allSettled([listed]), patience()]);
  if (hasAnswered) await patience(10);
  return "waiting";
}

/** A link that is followed shows what its author meant; a return, what the user made of it. */
async function arrive(): Promise<void> {
  const signal = nextArrival();
  const meant = unescaped(location.hash.slice(1));
  if (meant !== location.hash.slice(1)) history.replaceState(history.state, "", addressWith(meant));
  const place = currentPlace();
  const takesLatest = isFramed || !location.hash.slice(1);
  const isReturn = takesLatest || visit().isReturn;
  const { id, position } = (isReturn && lastShown(place)) || {};
  history.replaceState({ ...visit(), isReturn: true, host }, "");
  const [linked] = await Promise.all([linkedWork(), tabNamed]);

  let unreadable: string | undefined;
  const finding = Promise.resolve(isReturn ? findSaved(place, takesLatest) : undefined).catch(
    (error) => {
      unreadable = `Your saved work could not be read. Reload to try again. (${messageOf(error)})`;
      return undefined;
    },
  );
  const showSaved = ({ work, label }: Saved, looking = position) =>
    show({ ...work, ...looking }, { place, saved: "shown" }, label);

  const found = await Promise.race([finding, storageIsLate()]);
  if (signal.aborted) return;
  if (typeof found === "object") return showSaved(found);
  const how: Arrival = { place, saved: found ?? "not asked for", isLinkBad: !!linked.complaint };
  show({ ...linked.work, ...position }, how, undefined, id);
  complain(unreadable ?? linked.complaint);
  if (found !== "waiting") return;

  // The page can be used meanwhile: an edit goes to a new record, and so replaces nothing.
  const before = readPosition();
  finding.then((saved) => {
    if (signal.aborted) return;
    arrival.value = { ...how, saved: saved ? "late" : "not asked for" };
    complain(unreadable);
    const { view } = readPosition();
    if (!saved || isEdited.peek() || hasGivenText) return;
    showSaved(saved, view === before.view ? position : { ...position, view });
  });
}

export function followAddress(): Promise<void> {
  addEventListener("hashchange", () => track(arrive()));
  return track(arrive());
}

/** Goes to another fragment, as a new step of the tab's history. */
export async function go(to: string, state: Visit): Promise<void> {
  history.pushState(state, "", addressWith(to));
  await track(arrive());
  document.querySelector("main")?.focus({ preventScroll: true });
  scrollTo(0, 0);
}

/** Shows the page as its address asks. The work in hand becomes earlier work. */
export async function startOver(): Promise<void> {
  const signal = nextArrival();
  const place = currentPlace();
  const { work, complaint } = await track(linkedWork());
  if (signal.aborted) return;
  show(work, { place, saved: "started over" }, undefined, saveBlank(place));
  complain(complaint);
}

/** A text from the host page. It is not an edit, and the work that it replaces is on offer. */
export function showGivenText(text: string): void {
  const place = arrival.peek()?.place ?? currentPlace();
  const id = savedAs.peek()?.id;
  hasGivenText = true;
  batch(() => {
    inHand.input.value = "text";
    if (text === inHand.text.peek()) return;
    inHand.text.value = text;
    arrival.value = { place, saved: "replaced" };
    startSaving(place, undefined, id);
  });
}

/** Work that a frame has handed over. The work in hand becomes earlier work. */
export function showCarried(work: UserWork): void {
  nextArrival();
  batch(() => {
    show(work, { place: currentPlace(), saved: "shown" });
    saveAsLatest({ revision: newId() });
  });
}

/** Puts earlier work in hand. The work in hand becomes earlier work. True on success. */
export function restore(label: Label): Promise<boolean> {
  const signal = nextArrival();
  return attempt("earlier", async () => {
    const { work } = await readSaved(label).catch((error) => {
      throw new Error(`That work could not be read. (${messageOf(error)})`);
    });
    // A locked embed's author may have chosen another tokenizer since that work was done.
    const { tokenizer, corpus, form } =
      hasLock.peek() && !work.lesson ? (await linkedWork()).work : work;
    signal.throwIfAborted();
    // Or the work would go on under an address that nobody visits again.
    if (arrival.peek()?.isLinkBad && !isFramed && !isInEmbed(label.place)) {
      history.pushState({ isReturn: true }, "", addressWith(label.place.replace(/^[^#]*#/, "")));
    }
    batch(() => {
      show({ ...work, tokenizer, corpus, form }, { place: currentPlace(), saved: "shown" });
      saveAsLatest(label);
    });
  });
}

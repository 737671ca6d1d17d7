// A class that is being marked, from its files to its last row.

import { effect, type Signal, signal } from "@preact/signals";
import { ask } from "../../python/ask";
import type {
  AnswerRules,
  ByHandRules,
  ClassList,
  GroupingAnswer,
  GroupingQuestion,
  HandedIn,
  LabRules,
  Marked,
  NamedBytes,
} from "../../python/messages";
import { site } from "../../site";
import { fromJson, toJson } from "../../state/stored/json";
import { tryStorage } from "../../storage";
import { type Found, readHanded } from "./folders";
import { start } from "./running";

export interface Marker {
  /** Null for lists of merges that no assignment asks for. */
  rules: LabRules | ByHandRules | AnswerRules | null;
  title: string;
  markOne: (work: HandedIn, signal: AbortSignal) => Promise<Marked>;
}

/** It keeps its own marker, so that a run goes on as it began. */
export interface Sheet extends ClassList, Marker {
  marked: Marked[];
  /** The gradebook's column that was chosen for these marks. */
  column: Signal<string>;
  isDownloaded: Signal<boolean>;
}

export interface Asked extends GroupingQuestion {
  answer: (holds: GroupingAnswer["holds"]) => void;
}

const newMarks = () => ({ marked: [], column: signal(""), isDownloaded: signal(false) });

/** Finished marks and the gradebook outlast a reload, but not their tab: they are about people. */
function newDesk(kind: string) {
  const name = `bpe-playground:marks:${site.build}:${kind}`;
  const kept = tryStorage("sessionStorage", (storage) => fromJson(storage.getItem(name) ?? "{}")) as
    | { sheet?: Sheet; gradebook?: NamedBytes }
    | undefined;
  const sheet = signal<Sheet | Asked | undefined>(kept?.sheet && { ...newMarks(), ...kept.sheet });
  const gradebook = signal(kept?.gradebook);
  effect(() => {
    const [now, file] = [sheet.value, gradebook.value];
    if (!now || !("marked" in now) || now.marked.length < now.students.length) return;
    const { column, isDownloaded, markOne, students, ...rest } = now;
    const done = { ...rest, students: students.map((each) => ({ ...each, files: [] })) };
    tryStorage("sessionStorage", (storage) => {
      storage.removeItem(name); // or a class that does not fit would leave the one before
      storage.setItem(name, toJson({ sheet: done, gradebook: file }));
    });
  });
  addEventListener("beforeunload", (event) => {
    const now = sheet.peek();
    if (now && "marked" in now && now.marked.length && !now.isDownloaded.peek())
      event.preventDefault();
  });
  return { sheet, gradebook };
}

const desks = {
  lab: newDesk("lab"),
  "by hand": newDesk("by hand"),
  answers: newDesk("answers"),
  lists: newDesk("lists"),
};

/** That of the marks which a reload has kept, so that the page can open on them again. */
export const markedTitle = (kind: keyof typeof desks) =>
  (desks[kind].sheet.peek() as Sheet | undefined)?.title;

export const isCode = ({ rules }: Marker) => rules?.kind === "lab";

export const deskOf = ({ rules }: Pick<Marker, "rules">) => desks[rules?.kind ?? "lists"];

async function markTheRest(sheet: Sheet, signal: AbortSignal) {
  let { marked } = sheet;
  deskOf(sheet).sheet.value = sheet;
  for (const work of sheet.students.slice(marked.length)) {
    marked = [...marked, await sheet.markOne(work, signal)];
    signal.throwIfAborted();
    deskOf(sheet).sheet.value = { ...sheet, marked };
  }
}

export const goOn = (sheet: Sheet) => start("mark", (signal) => markTheRest(sheet, signal));

const mark = (marker: Marker, found: Found[], holds: GroupingAnswer["holds"] | null) =>
  start("mark", async (signal) => {
    const files = await readHanded(found, isCode(marker));
    const listed = await ask("list_class", { rules: marker.rules, files, holds }, { signal });
    if ("students" in listed) return markTheRest({ ...marker, ...listed, ...newMarks() }, signal);
    deskOf(marker).sheet.value = { ...listed, answer: (holds) => void mark(marker, found, holds) };
  });

/** A gradebook may come with the class's files, before them or after them. */
export async function take(marker: Marker, found: Found[]): Promise<void> {
  const sheets = found.filter(({ path }) => /^[^/]*\.csv$/i.test(path));
  let rest = found;
  for (const [at, file] of (await readHanded(sheets, false)).entries()) {
    const isAlone = isCode(marker) && found.length === 1; // then its box says what is wrong with it
    if (!isAlone && !(await ask("is_gradebook", { file }))) continue;
    deskOf(marker).gradebook.value = file;
    rest = rest.filter((each) => each !== sheets[at]);
  }
  if (rest.length) mark(marker, rest, null);
}

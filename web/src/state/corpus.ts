// The corpus in the training panel, and the user's other corpora.

import { batch, computed, signal } from "@preact/signals";
import { ask, Held } from "../python/ask";
import { PythonError } from "../python/client";
import { DEFAULT_FORM, PAGE_CORPUS_BYTES } from "../python/declared";
import type { CorpusInfo, Form, NamedBytes, RecordOptions } from "../python/messages";
import {
  fieldOf,
  isAbort,
  messageOf,
  newestOnly,
  type Problem,
  problem,
  retryOf,
  track,
} from "./activity";
import { draft, isDraftInUse } from "./draft";
import { download, downloadBuilt, readFiles, textFile, totalSize } from "./files";
import {
  absentCorpus,
  type CorpusSource,
  corpusName,
  corpusPreset,
  isEmptyCorpus,
  isEqual,
  presetForm,
  type Reading,
  type Recipe,
  recipeOf,
} from "./sources";
import { work, writeWork } from "./work";

const RECORDS_NAME = /\.([ct]sv|jsonl?|ndjson)$/i;
const PACKED_NAME = /\.(t?gz|bz2|xz|zst|zip|tar)$/i;

export const WHOLE_FILE = "The whole file, as plain text";

function recordOptions({ records, field }: Reading): RecordOptions {
  if (!records) return { fields: field === undefined ? [] : [field], raw: false, asVersion1: true };
  const raw = records === "raw";
  return { fields: raw ? [] : records, raw, asVersion1: false };
}

export const withRecords = <Source extends Reading>(
  { field: _, ...source }: Source,
  records: string[] | "raw",
) => ({ ...source, records }) as Source;

/** Whether records are taken for plain text: by choice, or as version 1 took them. */
export function isReadRaw(source: CorpusSource, info?: CorpusInfo): boolean {
  if (source.kind !== "files" && source.kind !== "url") return false;
  if (source.kind === "files" && (source.exact || source.words)) return false;
  if (source.records) return source.records === "raw";
  const names = source.kind === "url" ? [source.url] : source.files.map(({ name }) => name);
  return !info?.taken.length && names.some((name) => RECORDS_NAME.test(name));
}

async function contents(source: CorpusSource) {
  if (source.kind === "files") return source;
  const one = (file: NamedBytes, exact: boolean, words = false) => ({
    files: [file],
    exact,
    words,
  });
  if (source.kind === "url") {
    if (!source.url) {
      throw new Error(
        `This link was made with the corpus “${source.name}”, which is too large for a link. ` +
          "Ask its author for the file. Open that in the training panel, which has the settings " +
          "already, and press the button below them.",
      );
    }
    const { name, data } = await download(source.url, PAGE_CORPUS_BYTES);
    // Python knows "a.csv" by its ending, which "a.csv from example.edu" would hide.
    const [bare] = name.split(" ");
    const hasEnding = RECORDS_NAME.test(bare) || PACKED_NAME.test(bare);
    const file = { name: hasEnding ? bare : name, data, encoding: source.encoding };
    return one(file, source.exact ?? false, source.words);
  }
  if (source.kind !== "preset") {
    return one(textFile(corpusName(source), source.text), true, source.kind === "words");
  }
  const preset = corpusPreset(source.id);
  if (!preset) throw new Error(`This site has no corpus “${source.id}”. Choose another.`);
  return one(await downloadBuilt(preset.url, PAGE_CORPUS_BYTES), true, preset.kind === "words");
}

const heldBySource = new WeakMap<CorpusSource, Held>();

export function heldCorpus(source: CorpusSource): Held {
  const held: Held =
    heldBySource.get(source) ??
    new Held(async (key) => {
      const { files, exact, words } = await contents(source);
      const isFile = source.kind === "files" || source.kind === "url";
      const records = isFile ? recordOptions(source) : undefined;
      const info = await ask("open_corpus", { key, files, exact, words, records });
      // Not awaited, since that request may have to open the corpus again.
      if (isFile && source.digest) track(compareWithLink(source, source.digest));
      return info;
    });
  heldBySource.set(source, held);
  return held;
}

const digests = new WeakMap<CorpusSource, string>();

/** Of the text as it was read, so a zip of the same files has the same one. */
export async function digestOf(source: CorpusSource): Promise<string> {
  const digest =
    digests.get(source) ?? (await ask("corpus_digest", { corpus: heldCorpus(source) }));
  digests.set(source, digest);
  return digest;
}

const unlikeTheAuthors = signal<CorpusSource[]>([]);

async function compareWithLink(source: CorpusSource, expected: string): Promise<void> {
  const found = await digestOf(source).catch(() => undefined);
  if (found !== expected) unlikeTheAuthors.value = [...unlikeTheAuthors.peek(), source];
}

/** A corpus in use that stands in for that of a link's author, and is not known to have its text. */
export const differingCorpus = computed(() =>
  [recipeOf(work.tokenizer.value)?.corpus, work.corpus.value].find((corpus) =>
    unlikeTheAuthors.value.some((other) => isEqual(other, corpus)),
  ),
);

const lastRead = signal<{ corpus: CorpusSource; info: CorpusInfo }>();

/** How the files were changed in reading them, and the fields that their records have. */
export const corpusInfo = computed<CorpusInfo>(() =>
  lastRead.value?.corpus === work.corpus.value
    ? lastRead.value.info
    : { notes: [], fields: [], taken: [] },
);

/** Files that came back from saved work or from the menu are read again, for their fields. */
export async function recallFields(corpus: CorpusSource): Promise<void> {
  if (corpus.kind !== "files" || lastRead.peek()?.corpus === corpus) return;
  const isPlain = ({ name }: NamedBytes) => /\.(txt|md)$/i.test(name);
  if (!corpus.records?.length && corpus.field === undefined && corpus.files.every(isPlain)) return;
  // Training reports a failure, where the user is waiting for a result.
  const info = await track(heldCorpus(corpus).open()).catch(() => undefined);
  if (info && corpus === work.corpus.peek()) lastRead.value = { corpus, info: info as CorpusInfo };
}

/** Settles when the corpus last chosen has been read: true if it could be. */
export let corpusChecked = Promise.resolve(true);

/** About the corpus that the user chose. Until it is answered, the panel still has the old one. */
let question: Problem | undefined;

/** True if there is such a question. It is shown again, since other actions hide a problem. */
export function repeatQuestion(): boolean {
  const refusal = "Nothing was trained. First answer this question, or close it.";
  if (question) problem.value = { ...question, message: `${refusal} ${question.message}` };
  return !!question;
}

/** For a component: it is drawn again after a refusal, which puts its controls back. */
export const undoIfRefused = () => void problem.value;

const nextChoice = newestOnly();

function stopReading(): AbortSignal {
  corpusChecked = Promise.resolve(true);
  if (problem.peek()?.dismiss === stopReading) problem.value = null;
  question = undefined;
  return nextChoice();
}

/** Changes the corpus itself, as typing does. */
export function editCorpus(corpus: CorpusSource): void {
  stopReading();
  writeWork({ corpus, step: 0 });
}

export function forgetCorpus(corpus: CorpusSource): void {
  work.otherCorpora.value = work.otherCorpora
    .peek()
    .filter((other) => !isEqual(other.corpus, corpus));
}

/** The corpus that was in the panel stays in the menu with its settings, if it is the user's own. */
export function showInPanel({ corpus, form }: Pick<Recipe, "corpus" | "form">): void {
  const { change: _, ...before } = draft.peek();
  stopReading();
  batch(() => {
    if (before.corpus.kind !== "preset" && !isEmptyCorpus(before.corpus)) {
      work.otherCorpora.value = [before, ...work.otherCorpora.peek()];
    }
    forgetCorpus(corpus);
    writeWork({ corpus, form });
  });
}

const replaced = signal<{ mine: Form; theirs: Form; by: string }>();

/** For as long as the panel shows the settings that took the place of a draft's. */
export const replacedSettings = computed(() =>
  replaced.value?.theirs === work.form.value ? replaced.value : undefined,
);

/** Runs `choose`, and says so if it replaces the settings of a draft. `by` names the choice. */
export function announcingSettings(by: string, choose: () => void): void {
  const before = work.form.peek();
  // On the way through a menu, the user's own settings are those from before the first choice.
  const mine = replacedSettings.peek()?.mine ?? (isOwnDraft() ? before : undefined);
  batch(() => {
    choose();
    const theirs = work.form.peek();
    replaced.value = mine && !isEqual(mine, theirs) ? { mine, theirs, by } : undefined;
  });
}

/** Whether the panel has settings that were not trained, and that no preset brought. */
function isOwnDraft(): boolean {
  const { corpus, form } = draft.peek();
  const brought = corpus.kind === "preset" ? presetForm(corpus.id) : {};
  return !isDraftInUse.peek() && !isEqual(form, { ...DEFAULT_FORM, ...brought });
}

export function putBackSettings(): void {
  work.form.value = replacedSettings.peek()?.mine ?? work.form.peek();
}

/** The panel's settings, without those that a preset brought. A course's stay for any corpus. */
function ownForm(): Form {
  const { corpus, form } = draft.peek();
  if (form.like) return form;
  const brought = corpus.kind === "preset" ? presetForm(corpus.id) : {};
  const left = (Object.keys(brought) as (keyof Form)[]).filter((key) => form[key] === brought[key]);
  return { ...form, ...Object.fromEntries(left.map((key) => [key, DEFAULT_FORM[key]])) };
}

/** Takes another corpus, with the settings that it had before or that suit it. */
export function chooseCorpus(corpus: CorpusSource): void {
  const own = corpus.kind === "preset" ? [] : [draft.peek(), ...work.otherCorpora.peek()];
  const known = own.find((other) => isEqual(other.corpus, corpus));
  const { like } = work.form.peek();
  const form = { ...ownForm(), ...(corpus.kind === "preset" && presetForm(corpus.id, like)) };
  announcingSettings(corpusName(corpus), () => {
    showInPanel(known ?? { corpus, form });
    work.step.value = 0;
  });
}

type Take = (corpus: CorpusSource) => void;

/** Takes the corpus only once Python has read it, so a bad file leaves the old one in place. */
export function openCorpus(reading: CorpusSource | Promise<CorpusSource>, take: Take): void {
  const signal = stopReading();
  const check = async () => {
    let source: CorpusSource | undefined;
    try {
      source = await reading;
      const info = (await heldCorpus(source).open()) as CorpusInfo;
      signal.throwIfAborted();
      take(source);
      lastRead.value = { corpus: work.corpus.peek(), info };
      return true;
    } catch (error) {
      if (!isAbort(error) && !signal.aborted) {
        const found = corpusProblem(error, (mended) => openCorpus(mended, take), source);
        question = found.choices?.length ? { ...found, dismiss: stopReading } : undefined;
        problem.value = question ?? found;
      }
      return false;
    } finally {
      if (!signal.aborted) corpusChecked = Promise.resolve(true);
    }
  };
  problem.value = null;
  corpusChecked = track(check());
}

/** For work that was just put in hand: says at once if its corpus cannot be fetched. */
export function checkCorpus(): void {
  const corpus = work.corpus.peek();
  if (corpus.kind !== "url") stopReading();
  else openCorpus(corpus, (read) => writeWork({ corpus: read }));
}

export function openCorpusFiles(chosen: File[]): void {
  const now = work.corpus.peek();
  const exact = now.kind === "files" && now.exact;
  const words = now.kind === "words";
  const reading = readFiles(chosen, PAGE_CORPUS_BYTES);
  // The file that a link lacks is read as its author read it.
  const { kind: _, url, name, encoding, ...asAuthor } = { ...absentCorpus(now) };
  openCorpus(
    reading.then((files) => ({ kind: "files", files, exact, words, records: [], ...asAuthor })),
    chooseCorpus,
  );
}

/** A file that the corpus already has is not added twice. */
export function addCorpusFiles(corpus: CorpusSource & { kind: "files" }, chosen: File[]): void {
  const reading = readFiles(chosen, PAGE_CORPUS_BYTES, totalSize(corpus.files)).then((more) => {
    const added = more.filter(({ data }) => !corpus.files.some((old) => isEqual(old.data, data)));
    if (!added.length) throw new Error("The corpus already has that file.");
    const files = [...corpus.files, ...added];
    const isOldText = !corpus.records && !isReadRaw(corpus, corpusInfo.peek());
    return {
      ...(isOldText ? withRecords(corpus, [...recordOptions(corpus).fields]) : corpus),
      files,
    };
  });
  openCorpus(reading, editCorpus);
}

/** Why a corpus could not be read, with the fields or encodings to choose from. */
export function corpusProblem(error: unknown, retry: Take, source?: CorpusSource): Problem {
  const fields = error instanceof PythonError && error.failure.textFields;
  if (fields && (source?.kind === "files" || source?.kind === "url")) {
    // Another file may need the field that was chosen before.
    const before = recordOptions(source).fields;
    const raw = { value: "", label: WHOLE_FILE, preview: "" };
    return {
      place: "corpus",
      message: messageOf(error),
      choices: [...fields.map((field) => ({ value: field, label: field, preview: "" })), raw],
      choose: (field) => retry(withRecords(source, field ? [...before, field] : "raw")),
    };
  }
  const choose = (encoding: string) => {
    if (source?.kind === "url") retry({ ...source, encoding });
    if (source?.kind !== "files") return;
    const files = source.files.map((file, index) =>
      fieldOf(error) === `file:${index}` ? { ...file, encoding } : file,
    );
    retry(encoding ? { ...source, files } : { ...source, exact: true });
  };
  const choices = error instanceof PythonError ? [...(error.failure.choices ?? [])] : [];
  if (choices.length && source?.kind === "files") {
    choices.push({ value: "", label: "Exact bytes", preview: "Train on the file as it is" });
  }
  const again = source && retryOf(error, () => retry(source));
  return { place: "corpus", message: messageOf(error), choices, choose, retry: again };
}

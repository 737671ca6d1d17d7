// The corpus that training, the steps and the charts read.
import { batch, computed, signal } from "@preact/signals";
import { counted } from "../format";
import { CORPUS_BYTES } from "../limits";
import { ask, Held } from "../python/ask";
import { PythonError } from "../python/client";
import type { NamedBytes } from "../python/messages";
import { site } from "../site";
import { fieldOf, isAbort, messageOf, newestOnly, problem, track } from "./activity";
import { describeUrl, download, readFiles, textFile } from "./files";
import { type CorpusSource, DEFAULTS, type Form } from "./schema";

export const corpusPreset = (id: string) => site.corpora.find((preset) => preset.id === id);

export function presetForm(id: string): Partial<Form> {
  const settings = corpusPreset(id)?.settings;
  return settings ? { ...settings, vocabSize: String(settings.vocabSize) } : {};
}

export function corpusName(source: CorpusSource): string {
  if (source.kind === "preset") return corpusPreset(source.id)?.name ?? source.id;
  if (source.kind === "url") return describeUrl(source.url);
  if (source.kind !== "files") return source.kind === "text" ? "Your corpus" : "Your word counts";
  return source.files.length === 1 ? source.files[0].name : counted(source.files.length, "file");
}

async function contents(source: CorpusSource) {
  if (source.kind === "files") return source;
  const one = (file: NamedBytes, exact: boolean, words = false) => ({
    files: [file],
    exact,
    words,
  });
  if (source.kind === "url") {
    return one({ ...(await download(source.url, CORPUS_BYTES)), encoding: source.encoding }, false);
  }
  if (source.kind !== "preset") {
    return one(textFile(corpusName(source), source.text), true, source.kind === "words");
  }
  const preset = corpusPreset(source.id);
  if (!preset) throw new Error(`This site has no corpus “${source.id}”. Choose another.`);
  return one(await download(preset.url, CORPUS_BYTES), true, preset.kind === "words");
}

const heldBySource = new WeakMap<CorpusSource, Held>();

export function heldCorpus(source: CorpusSource): Held {
  const held =
    heldBySource.get(source) ??
    new Held(async (key) => {
      const { files, exact, words } = await contents(source);
      return ask("open_corpus", { key, files, exact, words });
    });
  heldBySource.set(source, held);
  return held;
}

export const corpusSource = signal<CorpusSource>(DEFAULTS.corpus);
export const corpus = computed(() => heldCorpus(corpusSource.value));
/** How the files were changed in reading them. */
export const corpusNotes = signal<string[]>([]);

/** Settles when the corpus last chosen has been read: true if it could be. */
export let corpusChecked = Promise.resolve(true);

const nextChoice = newestOnly();

/** For a corpus that needs no check until it is used. */
export function setCorpus(source: CorpusSource, notes: string[] = []): void {
  nextChoice();
  corpusChecked = Promise.resolve(true);
  batch(() => {
    corpusSource.value = source;
    corpusNotes.value = notes;
  });
}

/** Takes the corpus only once Python has read it, so a bad file leaves the old one in place. */
export function openCorpus(reading: CorpusSource | Promise<CorpusSource>): void {
  const signal = nextChoice();
  problem.value = null;
  const check = async () => {
    let source: CorpusSource | undefined;
    try {
      source = await reading;
      const { notes } = (await heldCorpus(source).open()) as { notes: string[] };
      signal.throwIfAborted();
      setCorpus(source, notes);
      return true;
    } catch (error) {
      if (!isAbort(error) && !signal.aborted) complain(error, source);
      return false;
    } finally {
      if (!signal.aborted) corpusChecked = Promise.resolve(true);
    }
  };
  corpusChecked = track(check());
}

export function openCorpusFiles(chosen: File[]): void {
  const now = corpusSource.peek();
  const exact = now.kind === "files" && now.exact;
  const words = now.kind === "words";
  openCorpus(
    readFiles(chosen, CORPUS_BYTES).then((files) => ({ kind: "files", files, exact, words })),
  );
}

function complain(error: unknown, source?: CorpusSource): void {
  const choose = (encoding: string) => {
    if (source?.kind === "url") openCorpus({ ...source, encoding });
    if (source?.kind !== "files") return;
    const files = source.files.map((file, index) =>
      fieldOf(error) === `file:${index}` ? { ...file, encoding } : file,
    );
    openCorpus(encoding ? { ...source, files } : { ...source, exact: true });
  };
  const choices = error instanceof PythonError ? [...(error.failure.choices ?? [])] : [];
  if (choices.length && source?.kind === "files") {
    choices.push({ encoding: "", label: "Exact bytes", preview: "Train on the file as it is" });
  }
  problem.value = { place: "corpus", message: messageOf(error), choices, choose };
}

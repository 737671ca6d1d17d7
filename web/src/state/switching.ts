// Making another tokenizer the one in use.
import { batch, computed, signal } from "@preact/signals";
import { PythonError } from "../python/client";
import { TOKENIZER_FILE_BYTES } from "../python/declared";
import { openDialog } from "../ui/Dialog";
import { attempt, messageOf, newestOnly, Question } from "./activity";
import { announcingSettings, showInPanel } from "./corpus";
import { draft } from "./draft";
import { readFiles } from "./files";
import { fromHub, loadedTokenizer, loadTokenizer, remember, type Tokenizer } from "./loading";
import { forgetRecent, noteRecent } from "./recent";
import { keepAsEarlierWork } from "./saving";
import { isFromShelf } from "./shelf";
import {
  type FileSource,
  isEqual,
  isSameRecipe,
  MOBY_DICK,
  type Recipe,
  recipeOf,
  type TokenizerSource,
  tokenizerName,
} from "./sources";
import { editChange, work, writeWork } from "./work";

export const opening = signal<TokenizerSource>();
export const openingName = computed(() => (opening.value ? tokenizerName(opening.value) : ""));

const nextOpening = newestOnly();

export function stopOpening(): AbortSignal {
  opening.value = undefined;
  return nextOpening();
}

/** Lists it among the recent ones, where its name may gain a number. */
export function addToRecent({ source, held, info }: Tokenizer): Tokenizer {
  return remember(noteRecent(source), held, info);
}

/** The tokenizer that was in use stays among the recent ones, unless `ready` `replaces` it. */
export function adopt(ready: Tokenizer, replaces = false): void {
  const before = work.tokenizer.peek();
  batch(() => {
    (replaces ? forgetRecent : noteRecent)(loadedTokenizer(before)?.source ?? before);
    // A place on the slider or in the vocabulary belongs to the tokenizer it was chosen for.
    writeWork({ merges: null, treeToken: null, countsPanelCorpus: false });
    work.tokenizer.value = addToRecent(ready).source;
  });
}

/** On a new corpus Steps starts again, or it would give away the first merges. */
export function rewindStepsFor({ recipe }: Tokenizer): void {
  if (!isEqual(recipe?.corpus, recipeOf(work.tokenizer.peek())?.corpus)) work.step.value = 0;
}

/** Puts `recipe` in the panel. A draft that was never trained goes to earlier work. */
export function replaceDraft(recipe: Recipe): void {
  const trained = [recipe, work.tokenizer.peek(), MOBY_DICK, ...work.recent.peek()];
  if (!trained.some((source) => isSameRecipe(draft.peek(), recipeOf(source)))) keepAsEarlierWork();
  showInPanel(recipe);
  work.change.value = recipe.change ?? null;
}

interface Opening {
  /** Where a failure is shown. */
  place?: string;
  replaces?: boolean;
  /** The user has just brought it, so a file that stores no split gets a question. */
  isNew?: boolean;
}

function askForSplit(error: unknown, source: TokenizerSource, place: string): never {
  const choices =
    error instanceof PythonError && error.failure.field === "split" && error.failure.choices;
  if (!choices || source.kind !== "files") throw error;
  const choose = async (split: string) => {
    if (await openTokenizer({ ...source, split }, { place, isNew: true })) openDialog.value = null;
  };
  throw new Question(messageOf(error), choices, choose);
}

/** A tokenizer that fails to open leaves the one in use as it was. True on success. */
export function openTokenizer(
  reading: TokenizerSource | Promise<TokenizerSource>,
  { place = "tokenizer", replaces, isNew }: Opening = {},
): Promise<boolean> {
  const signal = stopOpening();
  return attempt(place, async () => {
    try {
      const given = await reading;
      signal.throwIfAborted();
      opening.value = given;
      const source = given.kind === "hub" ? await fromHub(given, { signal }) : given;
      const ready = await loadTokenizer(source, { signal }, isNew || given.kind === "hub").catch(
        (error) => askForSplit(error, source, place),
      );
      signal.throwIfAborted();
      announcingSettings(ready.name, () => {
        rewindStepsFor(ready);
        if (ready.recipe) replaceDraft(ready.recipe);
        else editChange({ base: ready.source });
        adopt(ready, replaces);
      });
    } catch (error) {
      signal.throwIfAborted();
      throw error;
    } finally {
      if (!signal.aborted) opening.value = undefined;
    }
  });
}

export function openTokenizerFiles(chosen: File[]): Promise<boolean> {
  const name = chosen.map((file) => file.name).join(" + ");
  return openTokenizer(
    readFiles(chosen, TOKENIZER_FILE_BYTES).then((files) => ({ kind: "files", name, files })),
    { isNew: true },
  );
}

/** For a file that stores no split. Under another split it is no longer the shelf's tokenizer. */
export function readWithSplit(source: FileSource, split: string) {
  const isRenamed = source.kind === "files" && isFromShelf(source);
  const renamed = isRenamed ? { ...source, name: `${source.name}, another split` } : source;
  return openTokenizer({ ...renamed, split }, { replaces: true });
}

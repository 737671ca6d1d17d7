// Training on the page: its progress, its end, and cancelling it.
import { batch, computed, effect, signal } from "@preact/signals";
import { counted } from "../format";
import { phase, pythonReady } from "../python/client";
import type { Form, Progress } from "../python/messages";
import { fieldOf, isAbort, messageOf, newestOnly, problem, retryOf, track } from "./activity";
import { corpusChecked, corpusProblem, editCorpus, openCorpus, repeatQuestion } from "./corpus";
import { draft, isDraftInUse } from "./draft";
import { Unreachable } from "./files";
import { type Tokenizer, trainTokenizer } from "./loading";
import { currentView, isLocked } from "./presentation";
import { query } from "./query";
import { withoutEditing } from "./saving";
import {
  type CorpusSource,
  isEmptyCorpus,
  isSmallCorpus,
  type Recipe,
  type TokenizerSource,
} from "./sources";
import { addToRecent, adopt, replaceDraft, rewindStepsFor } from "./switching";
import { readyTokenizer } from "./tokenizer";
import { work } from "./work";

const READING = { stage: "Reading the corpus", fraction: 0 };

interface Report {
  message: string;
  /** The tokenizer in use at the time. With another, the report would be about the wrong one. */
  beside: TokenizerSource;
  /** The result, if the user chose another tokenizer meanwhile. */
  unused?: Tokenizer;
}

export const training = signal<(Progress & { startedAt: number }) | null>(null);
export const isTraining = computed(() => training.value !== null);

const lastReport = signal<Report>();
export const trainingReport = computed(() =>
  lastReport.value?.beside === work.tokenizer.value ? lastReport.value : undefined,
);

/** The page has said why. A failed download leaves it unfinished, since a reload causes one too. */
const failed = signal<Recipe | null>(null);
/** A training that a reload, or a visit to another address, cut short. */
export const interruptedTraining = computed(() =>
  isTraining.value || work.unfinished.value === failed.value ? null : work.unfinished.value,
);

const nextTraining = newestOnly();

/** Stops without a word, and leaves the training in the work as unfinished. */
export function forgetTraining(): void {
  nextTraining();
  training.value = null;
  lastReport.value = undefined;
}

function end(message: string, unused?: Tokenizer): void {
  batch(() => {
    forgetTraining();
    work.unfinished.value = null;
    lastReport.value = { message, beside: work.tokenizer.peek(), unused };
  });
}

export const cancelTraining = () => end("Cancelled. The tokenizer is as it was.");

/** Trains by `given`, or else by the panel. Only Cancel or another training stops it. */
export function train(given?: Recipe): Promise<void> {
  if (!given && repeatQuestion()) return Promise.resolve();
  const signal = nextTraining();
  const inUse = work.tokenizer.peek();
  let startedAt = performance.now();
  const onProgress = (progress: Progress) => {
    if (!signal.aborted) training.value = { ...progress, startedAt };
  };

  const run = async () => {
    const isCorpusRead = given || (await corpusChecked);
    signal.throwIfAborted();
    if (!isCorpusRead) return end("");
    const recipe = given ?? draft.peek();
    work.unfinished.value = recipe;
    if (phase.peek() !== "ready") {
      onProgress({ stage: "Waiting for Python", fraction: 0 });
      await pythonReady();
      startedAt = performance.now();
      onProgress(READING);
    }
    const trained = await trainTokenizer(recipe, { signal, onProgress });
    signal.throwIfAborted();
    const seconds = ((performance.now() - startedAt) / 1000).toFixed(2);
    const { abilities, mergeCount, vocabSize } = trained.info;
    const size = abilities.includes("merges")
      ? counted(mergeCount, "merge")
      : counted(vocabSize, "token");
    const done = recipe.change ? "Done" : `Learned ${size}`;
    const learned = `${done} in ${seconds} s.`;
    batch(() => {
      if (work.tokenizer.peek() !== inUse) return end(learned, addToRecent(trained));
      rewindStepsFor(trained);
      adopt(trained, inUse === trainedBySteps && isDraftInUse.peek());
      end(learned);
    });
  };

  problem.value = null;
  onProgress(READING);
  const finished = run().catch((error) => {
    if (isAbort(error) || signal.aborted) return;
    failed.value = work.unfinished.peek();
    if (error instanceof Unreachable) forgetTraining();
    else end("");
    const field = fieldOf(error) ?? "train";
    const retry = (mended: CorpusSource) => openCorpus(mended, editCorpus);
    problem.value = field.startsWith("file:")
      ? corpusProblem(error, retry, (given ?? draft.peek()).corpus)
      : { place: field, message: messageOf(error), retry: retryOf(error, () => train(given)) };
  });
  const stopped = new Promise<void>((resolve) => signal.addEventListener("abort", () => resolve()));
  return track(Promise.race([finished, stopped]));
}

/** Each of these replaces the one before, or every keystroke in the corpus would leave one. */
let trainedBySteps: TokenizerSource | undefined;

effect(() => {
  if (work.tokenizer.value !== trainedBySteps) trainedBySteps = undefined;
});

/** The draft as it was when Steps first showed an imported tokenizer. */
let draftBesideImport: Recipe | undefined;

/** In Steps a small corpus needs no press. An imported tokenizer stays until the panel changes. */
export const trainingInSteps = query((call) => {
  const ready = currentView.value === "steps" && !isLocked.value ? readyTokenizer.value : undefined;
  const recipe = draft.value;
  draftBesideImport = ready && !ready.recipe ? (draftBesideImport ?? recipe) : undefined;
  if (!ready || recipe === draftBesideImport || isDraftInUse.value || isTraining.value) return;
  if (recipe.change || !isSmallCorpus(recipe.corpus) || isEmptyCorpus(recipe.corpus)) return;
  return trainTokenizer(recipe, call).then((trained) => {
    call.signal?.throwIfAborted();
    const replaces = work.tokenizer.peek() === trainedBySteps;
    withoutEditing(() => adopt(trained, replaces));
    trainedBySteps = work.tokenizer.peek();
  });
});

/** Whether the panel holds settings that only a press will put in use. */
export const isDraftWaiting = computed(
  () => !isDraftInUse.value && !isLocked.value && !trainingInSteps.busy.value,
);

/** Changes settings of the tokenizer in use, and trains it again, in one press. */
export function retrainWith(changes: Partial<Form>): void {
  const recipe = readyTokenizer.peek()?.recipe;
  if (!recipe) return;
  replaceDraft({ ...recipe, form: { ...recipe.form, ...changes } });
  train();
}

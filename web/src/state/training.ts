// Training on the page: its progress, its end, and cancelling it.
import { signal } from "@preact/signals";
import { counted, whole } from "../format";
import { ask } from "../python/ask";
import { phase, pythonReady } from "../python/client";
import type { Progress } from "../python/messages";
import { fieldOf, isAbort, messageOf, problem, track } from "./activity";
import { corpusChecked, corpusName, corpusSource, heldCorpus } from "./corpus";
import { totalSize } from "./files";
import type { FileSource, Recipe } from "./schema";
import { adopt, holdTokenizer, nextTokenizerChange, openingName } from "./tokenizer";
import { work } from "./work";

const LARGEST_KEPT_CORPUS = 100_000;
const READING = { stage: "Reading the corpus", fraction: 0 };

export const training = signal<(Progress & { startedAt: number }) | null>(null);
export const trainingReport = signal("");

export const cancelTraining = () => void nextTokenizerChange();

/** Trains by `given`, or else by the form. Resolves when done, failed or cancelled. */
export function train(given?: Recipe): Promise<void> {
  const signal = nextTokenizerChange();
  const form = work.form.peek();
  let startedAt = performance.now();
  const onProgress = (progress: Progress) => {
    if (!signal.aborted) training.value = { ...progress, startedAt };
  };
  const end = (report: string) => {
    if (training.peek()?.startedAt !== startedAt) return;
    training.value = null;
    trainingReport.value = report;
  };
  const cancelled = new Promise<void>((resolve) => {
    signal.addEventListener("abort", () => resolve(end("Cancelled. The tokenizer is as it was.")));
  });

  const run = async () => {
    if (!given && !(await corpusChecked)) return end("");
    const recipe: Recipe = given ?? { kind: "recipe", corpus: corpusSource.peek(), form };
    if (phase.peek() !== "ready") {
      onProgress({ stage: "Waiting for Python", fraction: 0 });
      await pythonReady();
      signal.throwIfAborted();
      startedAt = performance.now();
      onProgress(READING);
    }
    let source: FileSource;
    const held = holdTokenizer(() => source);
    const args = { key: held.key, corpus: heldCorpus(recipe.corpus), form: recipe.form };
    const { info, file } = await ask("train", args, { signal, onProgress });
    const name = recipe.name ?? `${corpusName(recipe.corpus)} · ${whole(info.vocabSize)}`;
    source = { kind: "files", name, files: [file], recipe: isSmall(recipe) ? recipe : undefined };
    adopt({ name, source, held, info });
    const seconds = ((performance.now() - startedAt) / 1000).toFixed(2);
    end(`Learned ${counted(info.mergeCount, "merge")} in ${seconds} s.`);
  };

  if (!given) problem.value = null;
  openingName.value = "";
  onProgress(READING);
  const finished = run().catch((error) => {
    if (isAbort(error) || signal.aborted) return;
    end("");
    const field = fieldOf(error)?.replace(/^file:.*/, "corpus");
    problem.value = { place: given ? "tokenizer" : (field ?? "train"), message: messageOf(error) };
  });
  return track(Promise.race([finished, cancelled]));
}

/** A recipe is kept with its tokenizer for share links, unless that would pin a large corpus. */
function isSmall({ corpus }: Recipe): boolean {
  if (corpus.kind === "files") return totalSize(corpus.files) <= LARGEST_KEPT_CORPUS;
  return !("text" in corpus) || corpus.text.length <= LARGEST_KEPT_CORPUS;
}

// The whole state of the page as one value: what a link holds, and what a reload brings back.
import { batch } from "@preact/signals";
import { corpusSource, openCorpus, setCorpus } from "./corpus";
import { recentTokenizers } from "./recent";
import type { Snapshot } from "./schema";
import {
  awaitedTokenizer,
  firstTokenizer,
  missedTokenizer,
  nextTokenizerChange,
  openTokenizer,
  tokenizer,
} from "./tokenizer";
import { train } from "./training";
import { readWork, writeWork } from "./work";

export const takeSnapshot = (): Snapshot => ({
  work: readWork(),
  corpus: corpusSource.value,
  tokenizer: awaitedTokenizer.value ?? missedTokenizer.value ?? tokenizer.value.source,
  recent: recentTokenizers.value,
});

export async function applySnapshot(snapshot: Snapshot): Promise<void> {
  const { work, corpus, tokenizer: source } = snapshot;
  const isFirst = JSON.stringify(source, ["kind", "id"]) === JSON.stringify(firstTokenizer.source);
  batch(() => {
    nextTokenizerChange();
    writeWork(work);
    setCorpus(corpus);
    recentTokenizers.value = snapshot.recent;
    awaitedTokenizer.value = isFirst ? null : source;
    missedTokenizer.value = null;
    if (isFirst) tokenizer.value = firstTokenizer;
  });
  if (corpus.kind === "url") openCorpus(corpus);
  if (isFirst) return;
  await (source.kind === "recipe" ? train(source) : openTokenizer(source));
  if (awaitedTokenizer.peek() !== source) return;
  batch(() => {
    missedTokenizer.value = source;
    awaitedTokenizer.value = null;
  });
}

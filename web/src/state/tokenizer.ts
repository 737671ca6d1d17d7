// The tokenizer in use, which every view is about. It follows `work.tokenizer`.
import { computed } from "@preact/signals";
import { draft, isDraftInUse } from "./draft";
import { firstTokenizer, loadedTokenizer, loadTokenizer } from "./loading";
import { currentView, isLocked } from "./presentation";
import { query } from "./query";
import { isEqual } from "./sources";
import { VIEW_ENTRIES } from "./views";
import { work } from "./work";

export type { Tokenizer } from "./loading";

/**
 * A locked page has no Train button and no menu. If its link names both GPT-2 and a corpus, the
 * views of training use that corpus's tokenizer, and the others GPT-2.
 */
export const isLentToTraining = computed(
  () => isLocked.value && !!VIEW_ENTRIES[currentView.value].showsTraining && !isDraftInUse.value,
);

export const wantedTokenizer = computed(() =>
  isLentToTraining.value ? draft.value : work.tokenizer.value,
);

export const tokenizerLoading = query((call) => {
  const source = wantedTokenizer.value;
  return loadedTokenizer(source) ? undefined : loadTokenizer(source, call);
});

/** Undefined while it loads, and if that failed: no other tokenizer ever stands in for it. */
export const readyTokenizer = computed(() => {
  tokenizerLoading.value.value;
  return loadedTokenizer(wantedTokenizer.value);
});

let lastReady = firstTokenizer;

/** For what is drawn only when there is a ready tokenizer. Otherwise it is the one before. */
export const tokenizer = computed(() => {
  lastReady = readyTokenizer.value ?? lastReady;
  return lastReady;
});

/** The tokenizer's own corpus, if the panel has another one. */
export const ownCorpus = computed(() => {
  const own = tokenizer.value.recipe?.corpus;
  return isEqual(own, work.corpus.value) ? undefined : own;
});

/** The corpus in which Vocabulary and Size count tokens. */
export const countedSource = computed(() =>
  work.countsPanelCorpus.value ? work.corpus.value : (ownCorpus.value ?? work.corpus.value),
);

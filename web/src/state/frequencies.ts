import { computed } from "@preact/signals";
import { ask } from "../python/ask";
import { heldCorpus } from "./corpus";
import { useQuery } from "./query";
import { countedSource, readyTokenizer } from "./tokenizer";

const corpus = computed(() => heldCorpus(countedSource.value));

/**
 * Encodes the corpus with the tokenizer in use. It is a query of its own so that typing and
 * scrolling, which cancel theirs, do not start this long work anew.
 */
export function useCorpusFrequencies() {
  const counting = useQuery((call) => {
    if (!readyTokenizer.value) return undefined;
    const asked = { tokenizer: readyTokenizer.value.held, corpus: corpus.value };
    return ask("frequencies", asked, call).then(() => asked);
  });
  /** The corpus, once it is counted. */
  const countedCorpus = () => {
    const { tokenizer, corpus: counted } = counting.value.value ?? {};
    return tokenizer === readyTokenizer.value?.held && counted === corpus.value
      ? counted
      : undefined;
  };
  return { counting, countedCorpus };
}

import { computed } from "@preact/signals";
import type { Call } from "../../python/client";
import { choices, currentChoice } from "../../state/choices";
import { loadTokenizer, readyTokenizer, type Tokenizer } from "../../state/tokenizer";
import { work } from "../../state/work";

export const MOST_RIVALS = 3;

export const candidates = computed(() =>
  choices.value.filter((choice) => choice !== currentChoice.value),
);

export const rivals = computed(() =>
  candidates.value.filter(({ key }) => work.rivals.value.includes(key)),
);

/** The tokenizer in use, then its rivals. For use in a query. */
export function loadContenders(call: Call): Promise<Tokenizer[]> | undefined {
  const own = readyTokenizer.value;
  return (
    own && Promise.all([own, ...rivals.value.map(({ source }) => loadTokenizer(source, call))])
  );
}

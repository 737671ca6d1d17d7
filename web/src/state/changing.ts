// Extending and pruning. The training panel does both, with a `change` in place of its form.
import { batch, computed } from "@preact/signals";
import { chooseCorpus } from "./corpus";
import type { CorpusSource, TokenizerSource } from "./sources";
import { train } from "./training";
import { work, writeWork } from "./work";

const VERBS = { extend: "Extend", prune: "Prune" };

/** What the panel's button does. */
export const verb = computed(() => (work.change.value ? VERBS[work.change.value.action] : "Train"));

/** Extends `base` in one press, by as many tokens as a short corpus can teach, and shows the result. */
export function extendWith(base: TokenizerSource, corpus: CorpusSource): Promise<void> {
  batch(() => {
    chooseCorpus(corpus);
    writeWork({ change: { base, action: "extend", size: "500", split: "" }, view: "extend" });
  });
  return train();
}

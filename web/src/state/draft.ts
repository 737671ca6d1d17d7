// The training panel's corpus and settings, and how they stand to the tokenizer in use.
import { computed } from "@preact/signals";
import { isSameRecipe, type Recipe, recipeOf } from "./sources";
import { type UserWork, work } from "./work";

type Panel = "corpus" | "form" | "change";

export const draftOf = ({ corpus, form, change }: Pick<UserWork, Panel>): Recipe => ({
  kind: "recipe",
  corpus,
  form,
  ...(change && { change }),
});

export const panelOf = ({ corpus, form, change }: Recipe) => ({
  corpus,
  form,
  change: change ?? null,
});

export const draft = computed(() =>
  draftOf({ corpus: work.corpus.value, form: work.form.value, change: work.change.value }),
);

/** Whether the tokenizer in use was trained as the panel says. */
export const isDraftInUse = computed(() =>
  isSameRecipe(draft.value, recipeOf(work.tokenizer.value)),
);

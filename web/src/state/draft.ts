// The training panel's corpus and settings, and how they stand to the tokenizer in use.
import { computed } from "@preact/signals";
import { isSameRecipe, type Recipe, recipeOf } from "./sources";
import { work } from "./work";

export const draft = computed<Recipe>(() => ({
  kind: "recipe",
  corpus: work.corpus.value,
  form: work.form.value,
}));

/** Whether the tokenizer in use was trained as the panel says. */
export const isDraftInUse = computed(() =>
  isSameRecipe(draft.value, recipeOf(work.tokenizer.value)),
);

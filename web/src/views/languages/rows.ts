// What the chosen language costs in each tokenizer, and how that is put in words.
import { whole } from "../../format";
import { ask } from "../../python/ask";
import type { Call } from "../../python/client";
import type { PassageCost } from "../../python/messages";
import { heldCorpus } from "../../state/corpus";
import type { Tokenizer } from "../../state/loading";
import { absentCorpus, type Recipe, recipeOf, tokenizerName } from "../../state/sources";
import type { Found } from "./data";

export interface Row {
  /** A catalogue tokenizer's id, or the key of another. */
  key: string;
  name: string;
  cost: PassageCost;
  english: PassageCost;
  /** Empty, or why the figures of one of the user's own tokenizers may flatter it. */
  note: string;
}

/** Tokens for each token of the English. None if either text is not kept. */
export const premiumOf = ({ cost, english }: Row) =>
  cost.tokens && english.tokens ? cost.tokens / english.tokens : undefined;

export const times = (premium: number) => `${premium.toFixed(1)}×`;

export function written(row: Row): string {
  const premium = premiumOf(row);
  if (premium) return times(premium) + (row.cost.loss && ` (${row.cost.loss})`);
  return row.cost.tokens ? `English ${row.english.loss}` : row.cost.loss;
}

export function headline(language: string, row: Row): string {
  const premium = premiumOf(row);
  if (premium) return `${language} takes ${times(premium)} the tokens of English in ${row.name}`;
  const [name, { loss }] = row.cost.tokens ? ["English", row.english] : [language, row.cost];
  return `${row.name} cannot keep ${name}: the text is ${loss}`;
}

export const counts = ({ cost, english }: Row) =>
  cost.tokens && english.tokens
    ? `The same passage is ${whole(cost.tokens)} tokens against ${whole(english.tokens)}.`
    : "Its tokens no longer hold the text, so a low count would be no saving.";

/** The cheapest first, and those that spoil the text last. */
export const inOrder = (rows: Row[]) =>
  rows.toSorted((a, b) => (premiumOf(a) ?? Number.MAX_VALUE) - (premiumOf(b) ?? Number.MAX_VALUE));

export const catalogueRows = ({ translation, english }: Found): Row[] =>
  Object.entries(translation.costs).map(([key, cost]) => {
    const name = tokenizerName({ kind: "preset", id: key });
    return { key, name, cost, english: english.costs[key], note: "" };
  });

async function trainingNote(recipe: Recipe | undefined, found: Found, call: Call): Promise<string> {
  if (!recipe) return "";
  if (absentCorpus(recipe.corpus)) return "its training text is not known";
  const has = (passage: string) =>
    ask("holds_any", { corpus: heldCorpus(recipe.corpus), lines: passage.split("\n") }, call);
  if (await has(found.translation.passage)) return "measured on its training text";
  if (await has(found.english.passage)) return "the English is its training text";
  const longest = found.translation.rest.split("\n").sort((a, b) => b.length - a.length)[0];
  if (await has(longest)) return "it learned from the same document, so other texts gain less";
  return trainingNote(recipe.change && recipeOf(recipe.change.base), found, call);
}

export async function ownRow(key: string, by: Tokenizer, found: Found, call: Call): Promise<Row> {
  const [cost, english] = await Promise.all(
    [found.translation, found.english].map(({ passage, sample }) =>
      ask("passage_cost", { tokenizer: by.held, passage, sample }, call),
    ),
  );
  return { key, name: by.name, cost, english, note: await trainingNote(by.recipe, found, call) };
}

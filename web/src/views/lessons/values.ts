// The values of a step's formulas, which Python works out.
import { computed } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { ask } from "../../python/ask";
import type { Call } from "../../python/client";
import type { Computed, Formula, Setup } from "../../python/messages";
import { pageOf, wholeSetup } from "../../state/lessons/setup";
import { loadTokenizer, type Tokenizer } from "../../state/loading";
import { currentView } from "../../state/presentation";
import { useQuery } from "../../state/query";
import { isEqual, type TokenizerSource } from "../../state/sources";
import { readyTokenizer } from "../../state/tokenizer";
import { readWork, type UserWork, work } from "../../state/work";

/** By the place of each formula in its step. One that is not worked out yet has none. */
export type Values = Record<number, Computed | undefined>;

const sources = new Map<string, TokenizerSource>();

/** One object for one tokenizer, which then is loaded or trained once. */
export async function tokenizerOf(setup: Setup, call: Call, address?: string): Promise<Tokenizer> {
  const { tokenizer } = await pageOf(setup, address);
  const key = JSON.stringify(tokenizer);
  const source = sources.get(key) ?? tokenizer;
  sources.set(key, source);
  return loadTokenizer(source, call);
}

interface Asked {
  formulas: Formula[];
  /** The lesson's, if it has one. */
  address?: string;
}

/** The arguments that give Python the tokenizer in use, and those that `formulas` name. */
export async function tokenizersFor({ formulas, address }: Asked, by: Tokenizer, call: Call) {
  const names = [...new Set(formulas.flatMap(({ tokenizers }) => tokenizers))];
  const named = await Promise.all(
    names.map((tokenizer) => tokenizerOf({ settings: { tokenizer }, chat: [] }, call, address)),
  );
  return { names, tokenizer: by.held, tokenizers: named.map(({ held }) => held) };
}

async function compute(asked: Asked, isLive: boolean, page: UserWork, by: Tokenizer, call: Call) {
  const all = asked.formulas;
  const formulas = all.filter((formula) => formula.isLive === isLive);
  const held = await tokenizersFor({ ...asked, formulas }, by, call);
  const found = await ask("compute", { formulas, setup: wholeSetup(page), ...held }, call);
  const values: Values = {};
  for (const [at, formula] of formulas.entries()) values[all.indexOf(formula)] = found[at];
  return { values, page };
}

/** So that a step's tokenizer is not trained again when the student chooses another. */
const ofSteps = new WeakMap<TokenizerSource, Tokenizer>();

/** Of the formulas about `page`, as the step sets it. */
export function useFixedValues(asked: Asked, page: UserWork) {
  const isInUse = useMemo(() => computed(() => isEqual(page.tokenizer, work.tokenizer.value)), []);
  return useQuery((call) => {
    if (asked.formulas.every(({ isLive }) => isLive)) return undefined;
    const start = (by: Tokenizer) => {
      ofSteps.set(page.tokenizer, by);
      return compute(asked, false, page, by, call);
    };
    const known = ofSteps.get(page.tokenizer);
    if (known) return start(known);
    if (!isInUse.value) return loadTokenizer(page.tokenizer, call).then(start);
    // The page is loading it anyway.
    return readyTokenizer.value && start(readyTokenizer.value);
  });
}

/** Of the formulas about the page as the student has it, until `isDone`. */
export const useLiveValues = (asked: Asked, isDone: () => boolean) =>
  useQuery((call) => {
    if (!asked.formulas.some(({ isLive }) => isLive) || isDone()) return undefined;
    const by = readyTokenizer.value;
    return by && compute(asked, true, { ...readWork(), view: currentView.value }, by, call);
  });

// The user's text as tokens, or the user's ids as text.
import { computed, effect } from "@preact/signals";
import { ask } from "../python/ask";
import { phase } from "../python/client";
import type { Encoded } from "../python/messages";
import { site } from "../site";
import { problem } from "./activity";
import { firstTokenizer } from "./loading";
import { query } from "./query";
import { isLentToTraining, readyTokenizer, type Tokenizer, tokenizer } from "./tokenizer";
import { type Work, work } from "./work";

/** Carries what it was made from, so that a count is never shown under another's name. */
export interface Encoding extends Encoded {
  by: Tokenizer;
  text: string;
  special: Work["special"];
  merges: number | null;
}

/** The first block of tokens in view. Not a signal: scrolling is no reason to encode again. */
export const viewport = { block: 0 };

/** The place of the merge slider, or null if all merges are in use. */
export const mergesInUse = computed(() => {
  const merges = isLentToTraining.value ? null : work.merges.value;
  return merges !== null && merges < tokenizer.value.info.mergeCount ? merges : null;
});

/** What Decode ids shows until ids are typed: all the ids of the text. */
export const idsOfText = query((call) => {
  const by = readyTokenizer.value;
  if (!by || work.input.value !== "ids" || work.ids.value !== null) return undefined;
  const asked = { text: work.text.value, special: work.special.value, merges: mergesInUse.value };
  const args = { ...asked, tokenizer: by.held, template: work.template.value };
  return ask("encode", args, call).then(({ ids }) => ({ by, ids: ids.join(" ") }));
});

export const idsToDecode = computed(() => {
  const filled = idsOfText.value.value;
  return work.ids.value ?? (filled?.by === readyTokenizer.value ? filled?.ids : undefined);
});

export const encoding = query<Encoding>((call) => {
  const by = readyTokenizer.value;
  if (!by || isLentToTraining.value) return undefined;
  const common = { tokenizer: by.held, near: viewport.block };
  if (work.input.value === "ids") {
    const [text, failure] = [idsToDecode.value, idsOfText.error.value];
    if (text === undefined) return failure ? Promise.reject(new Error(failure)) : undefined;
    return ask("decode", { ...common, text }, call).then((reply) => ({
      ...reply,
      by,
      text: reply.decoded ?? "",
      special: "allow",
      merges: null,
    }));
  }
  const asked = { text: work.text.value, special: work.special.value, merges: mergesInUse.value };
  const isExample =
    by === firstTokenizer && asked.text === site.example.text && asked.merges === null;
  const reply =
    isExample && phase.value !== "ready"
      ? Promise.resolve(site.example.encoded)
      : ask("encode", { ...common, ...asked, template: work.template.value }, call);
  return reply.then((encoded) => ({ ...encoded, ...asked, by }));
});

// The newest error is the one that the page marks as its latest.
effect(() => {
  if (encoding.error.value) problem.value = null;
});

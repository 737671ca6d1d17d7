// The user's text as tokens, or the user's ids as text.
import { computed, effect } from "@preact/signals";
import { ask } from "../python/ask";
import { phase } from "../python/client";
import type { Encoded } from "../python/messages";
import { site } from "../site";
import { problem } from "./activity";
import { query } from "./query";
import type { Work } from "./schema";
import { firstTokenizer, readyTokenizer, type Tokenizer, tokenizer } from "./tokenizer";
import { work } from "./work";

/** Carries what it was made from, so that a count is never shown under another's name. */
export interface Encoding extends Encoded {
  by: Tokenizer;
  text: string;
  special: Work["special"];
  merges: number | null;
}

/** The first block of tokens in view. Not a signal: scrolling is no reason to encode again. */
export const viewport = { block: 0 };

export const mergesInUse = computed(() => {
  const merges = work.merges.value;
  return merges !== null && merges < tokenizer.value.info.mergeCount ? merges : null;
});

export const encoding = query<Encoding>((call) => {
  const by = readyTokenizer.value;
  if (!by) return undefined;
  const common = { tokenizer: by.held, near: viewport.block };
  if (work.input.value === "ids") {
    return ask("decode", { ...common, text: work.ids.value }, call).then((reply) => ({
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

// The user's text as tokens, or the user's ids as text.
import { computed } from "@preact/signals";
import { ask } from "../python/ask";
import { phase } from "../python/client";
import type { Encoded } from "../python/replies";
import { site } from "../site";
import { query } from "./query";
import { awaitedTokenizer, firstTokenizer, type Tokenizer, tokenizer } from "./tokenizer";
import { work } from "./work";

/** Carries what it was made from, so that a count is never shown under another's name. */
export interface Encoding extends Encoded {
  by: Tokenizer;
  text: string;
  special: string;
  merges: number | null;
}

/** The first block of tokens in view. Not a signal: scrolling is no reason to encode again. */
export const viewport = { block: 0 };

export const mergesInUse = computed(() => {
  const merges = work.merges.value;
  return merges !== null && merges < tokenizer.value.info.mergeCount ? merges : null;
});

export const encoding = query<Encoding>((call) => {
  if (awaitedTokenizer.value) return undefined;
  const by = tokenizer.value;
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
  const isExample = by === firstTokenizer && asked.text === site.example.text && asked.merges === null;
  const reply =
    isExample && phase.value !== "ready"
      ? Promise.resolve(site.example.encoded)
      : ask("encode", { ...common, ...asked, template: work.template.value }, call);
  return reply.then((encoded) => ({ ...encoded, ...asked, by }));
});

export const SPECIAL_MODES = {
  allow: "special tokens get their ids",
  text: "special tokens count as plain text",
  raise: "special tokens are refused",
} as Record<string, string>;

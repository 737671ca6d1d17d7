// The user's text as tokens, or the user's ids as text.
import { computed, effect } from "@preact/signals";
import { ask } from "../python/ask";
import { type Call, phase } from "../python/client";
import type { Encoded } from "../python/messages";
import { site } from "../site";
import { patience, problem } from "./activity";
import { type EncodedText, encodeFrom } from "./edits";
import { firstTokenizer } from "./loading";
import { query } from "./query";
import { isLentToTraining, readyTokenizer, type Tokenizer, tokenizer } from "./tokenizer";
import { type UserWork, work } from "./work";

/** Carries what it was made from, so that a count is never shown under another's name. */
export interface Encoding extends Encoded {
  by: Tokenizer;
  text: string;
  special: UserWork["special"];
  merges: number | null;
  /** How many more blocks lie before the place in view than in the encoding before. */
  shift: number;
}

/** Before the rest of a long text is done, so that a slider that moves on finds Python free. */
const PAUSE_SECONDS = 0.15;

/**
 * The first block of tokens in view, and the share of all tokens that lies before it.
 * Not a signal: scrolling is no reason to encode again.
 */
export const viewport = { block: 0, share: 0 };

/** The place of the merge slider, or null if all merges are in use. */
export const mergesInUse = computed(() => {
  const merges = isLentToTraining.value ? null : work.merges.value;
  return merges !== null && merges < tokenizer.value.info.mergeCount ? merges : null;
});

/** More than Python reads for a view of the text's start. An edit further on asks nothing. */
export const startOfText = computed(() => work.text.value.slice(0, 4000));

/** What Decode ids shows until ids are typed: all the ids of the text. */
const idsOfText = query((call) => {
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

/** Python's latest answer about the text. The next question is an edit of it. */
let base: EncodedText | undefined;

/** A long text is first answered only where it is in view, and that is shown meanwhile. */
async function encodeText(by: Tokenizer, call: Call, showMeanwhile: (early: Encoding) => void) {
  const asked = { text: work.text.value, special: work.special.value, merges: mergesInUse.value };
  const isExample =
    by === firstTokenizer && asked.text === site.example.text && asked.merges === null;
  if (isExample && phase.value !== "ready") {
    return { ...site.example.encoded, ...asked, by, shift: 0 };
  }
  const question = { ...asked, tokenizer: by.held, template: work.template.value };
  for (let hurry = true; ; hurry = false) {
    const { block, share } = viewport;
    base = await encodeFrom(base, { ...question, near: share, hurry }, call);
    const answer = { ...base, ...asked, by, shift: base.near - block };
    if (answer.isFinal) return answer;
    showMeanwhile(answer);
    await patience(PAUSE_SECONDS);
  }
}

export const encoding = query<Encoding>((call, showMeanwhile) => {
  const by = readyTokenizer.value;
  if (!by || isLentToTraining.value) return undefined;
  if (work.input.value === "text") return encodeText(by, call, showMeanwhile);
  const [text, failure] = [idsToDecode.value, idsOfText.error.value];
  if (text === undefined) return failure ? Promise.reject(new Error(failure)) : undefined;
  const { block, share } = viewport;
  return ask("decode", { tokenizer: by.held, near: share, text }, call).then((reply) => ({
    ...reply,
    by,
    text: reply.decoded ?? "",
    special: "allow",
    merges: null,
    shift: reply.near - block,
  }));
});

// The newest error is the one that the page marks as its latest.
effect(() => {
  if (encoding.error.value) problem.value = null;
});

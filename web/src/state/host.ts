// Life in a frame: starting Python late, and talking to the host page.
import { batch, effect, signal } from "@preact/signals";
import * as v from "valibot";
import type { FromFrame, LessonProgress, Resumed, ToFrame, Tokens } from "../embedding";
import { wake } from "../python/client";
import { type Encoding, encoding } from "./encoding";
import { chosenTheme, parameters } from "./presentation";
import { showGivenText } from "./routing";
import { readyTokenizer } from "./tokenizer";
import { work } from "./work";

// A message holds the whole text and all its ids, so a long one waits for a pause in the typing.
const MANY_TOKENS = 20_000;
const PAUSE_MS = 250;

const Count = v.pipe(v.number(), v.integer(), v.minValue(0));
const Resume = v.object({
  step: Count,
  answers: v.array(
    v.object({ step: Count, answer: v.string(), tries: Count, sawAnswer: v.boolean() }),
  ),
  code: v.optional(v.record(v.string(), v.string())),
});

export const lessonProgress = signal<LessonProgress>();

/** It waits here until the lesson has been read. */
export const resumed = signal<Resumed>();

/** Each frame has its own Python, so none starts before it is seen or touched. */
export function wakeWhenNoticed(): void {
  const listening = new AbortController();
  const notice = () => {
    observer.disconnect();
    listening.abort();
    wake();
  };
  const observer = new IntersectionObserver((entries) => {
    if (entries.some((entry) => entry.isIntersecting)) notice();
  });
  observer.observe(document.documentElement);
  for (const type of ["pointerdown", "focusin"]) {
    addEventListener(type, notice, { signal: listening.signal });
  }
}

/** Only the parent window is heard or told, and only if it has the origin that `parent=` names. */
export function talkToHost(): void {
  const origin = parameters.peek().get("parent");
  if (
    !origin ||
    (origin !== "null" && !(URL.canParse(origin) && new URL(origin).origin === origin))
  ) {
    return;
  }
  // A host with no origin of its own cannot be addressed by one, so it is told no text.
  const isAddressable = origin !== "null";
  const tell = (message: FromFrame) => parent.postMessage(message, isAddressable ? origin : "*");

  const lastHeard = signal<{ request?: number }>();
  addEventListener("message", (event: MessageEvent<ToFrame | null>) => {
    const { source, data } = event;
    if (source !== parent || event.origin !== origin) return;
    if (data?.type === "bpe:set-theme") chosenTheme.value = data.theme ?? null;
    if (data?.type === "bpe:resume" && v.is(Resume, data)) resumed.value = data;
    if (data?.type !== "bpe:set-text" || typeof data.text !== "string") return;
    batch(() => {
      showGivenText(data.text);
      lastHeard.value = typeof data.request === "number" ? { request: data.request } : {};
    });
    wake();
  });
  tell({ type: "bpe:ready" });

  new ResizeObserver(() => {
    tell({ type: "bpe:height", height: Math.ceil(document.body.getBoundingClientRect().height) });
  }).observe(document.body);

  effect(() => {
    const progress = lessonProgress.value;
    if (progress && isAddressable) tell({ type: "bpe:progress", ...progress });
  });
  effect(() => {
    const code = lessonProgress.value && isAddressable ? work.labCode.value : {};
    if (Object.keys(code).length) tell({ type: "bpe:code", code });
  });

  let told: { shown: Encoding; after?: object } | undefined;
  effect(() => {
    const [shown, after] = [currentEncoding(), lastHeard.value];
    if (!shown || !isAddressable) return;
    const tellTokens = () => {
      // Every bpe:set-text is answered, even if it changes nothing.
      if (told && told.after === after && hasSameTokens(told.shown, shown)) return;
      told = { shown, after };
      const tokens: Tokens = { text: shown.text, ids: [...shown.ids], tokenizer: shown.by.name };
      tell({ type: "bpe:tokens", ...tokens, ...after });
    };
    if (shown.ids.length <= MANY_TOKENS) return tellTokens();
    const timer = setTimeout(tellTokens, PAUSE_MS);
    return () => clearTimeout(timer);
  });
}

const hasSameTokens = (one: Encoding, other: Encoding) =>
  one.text === other.text &&
  one.by.name === other.by.name &&
  one.ids.length === other.ids.length &&
  one.ids.every((id, at) => id === other.ids[at]);

/** Undefined while the page has only the tokens of an earlier text or tokenizer. */
function currentEncoding(): Encoding | undefined {
  const shown = encoding.value.value;
  if (!shown || encoding.busy.value || shown.by !== readyTokenizer.value) return undefined;
  if (work.lessonStep.value === null) return undefined;
  if (work.input.value === "text" && shown.text !== work.text.value) return undefined;
  return shown;
}

// Life in a frame: starting Python late, and talking to the host page.
import { effect } from "@preact/signals";
import type { FromFrame, ToFrame } from "../embedding";
import { wake } from "../python/client";
import { encoding } from "./encoding";
import { parameters } from "./options";
import { work } from "./work";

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

  addEventListener("message", (event: MessageEvent<Partial<ToFrame> | null>) => {
    if (event.source !== parent || event.origin !== origin) return;
    if (event.data?.type !== "bpe:set-text" || typeof event.data.text !== "string") return;
    work.text.value = event.data.text;
    work.input.value = "text";
    wake();
  });
  tell({ type: "bpe:ready" });

  new ResizeObserver(() => {
    tell({ type: "bpe:height", height: Math.ceil(document.body.getBoundingClientRect().height) });
  }).observe(document.body);

  effect(() => {
    const shown = encoding.value.value;
    if (!shown || !isAddressable) return;
    tell({ type: "bpe:tokens", text: shown.text, ids: [...shown.ids], tokenizer: shown.by.name });
  });
}

// <bpe-playground>: a frame of the playground that fits its content. Bundled alone as embed.js.
import type { FromFrame, ToFrame, Tokens } from "./embedding";

const PAGE = new URL("index.html", (document.currentScript as HTMLScriptElement).src);
const PARAMETERS = "v state text tokenizer corpus split lesson view views step merges theme".split(
  " ",
);
const FIRST_HEIGHT = 640;

class Playground extends HTMLElement {
  static observedAttributes = [...PARAMETERS, "lock", "height"];

  #frame: HTMLIFrameElement | undefined;
  #isReady = false;
  #unsentText: string | undefined;

  connectedCallback(): void {
    addEventListener("message", this.#hear);
    if (!this.style.display && !this.hidden) this.style.display = "block";
    this.#load();
  }

  disconnectedCallback(): void {
    removeEventListener("message", this.#hear);
  }

  attributeChangedCallback(name: string, _old: string | null, value: string | null): void {
    if (!this.#frame) return;
    if (name === "text") this.setText(value ?? "");
    else this.#load();
  }

  /** Replaces the text. A `tokens` event follows. */
  setText(text: string): void {
    this.#unsentText = this.#isReady ? undefined : text;
    const message: ToFrame = { type: "bpe:set-text", text };
    if (this.#isReady) this.#frame?.contentWindow?.postMessage(message, PAGE.origin);
  }

  #load(): void {
    const parameters = new URLSearchParams({ embed: "1", parent: self.origin });
    for (const name of PARAMETERS) {
      const value = this.getAttribute(name);
      // An address in an attribute is relative to the host page, as in any other element.
      const isAddress = ["tokenizer", "corpus"].includes(name) && /[./]/.test(value ?? "");
      if (value !== null)
        parameters.set(name, isAddress ? new URL(value, document.baseURI).href : value);
    }
    if (this.hasAttribute("lock")) parameters.set("lock", "1");
    const frame = document.createElement("iframe");
    frame.src = `${PAGE}#${parameters}`;
    frame.title = this.title || "BPE playground";
    frame.name = location.pathname; // keeps its saved work apart from a twin's on another page
    frame.loading = "lazy";
    frame.allow = "clipboard-write";
    const height = Number.parseInt(this.getAttribute("height") ?? "", 10) || FIRST_HEIGHT;
    frame.style.cssText = `display:block;width:100%;height:${height}px;border:0`;
    this.#isReady = false;
    this.#frame = frame;
    this.replaceChildren(frame);
  }

  #hear = ({ source, origin, data }: MessageEvent<FromFrame | null>): void => {
    if (!this.#frame || source !== this.#frame.contentWindow || origin !== PAGE.origin) return;
    if (data?.type === "bpe:ready") {
      this.#isReady = true;
      if (this.#unsentText !== undefined) this.setText(this.#unsentText);
    } else if (data?.type === "bpe:height" && !this.hasAttribute("height")) {
      this.#frame.style.height = `${Number(data.height)}px`;
    } else if (data?.type === "bpe:tokens") {
      const detail: Tokens = { text: data.text, ids: data.ids, tokenizer: data.tokenizer };
      this.dispatchEvent(new CustomEvent("tokens", { detail, bubbles: true }));
    }
  };
}

if (!customElements.get("bpe-playground")) customElements.define("bpe-playground", Playground);

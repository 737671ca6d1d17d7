// <bpe-playground>: a frame of the playground that fits its content. Bundled alone as embed.js.
import { type FromFrame, PRESENTATION, pageName, type ToFrame, type Tokens } from "./embedding";

const PAGE = new URL("index.html", (document.currentScript as HTMLScriptElement).src);
// Add new ones at the end. The first release saved work under the frame's address, in this order.
const PARAMETERS =
  "v state text tokenizer corpus split lesson view views step merges theme like lab stage field raw".split(
    " ",
  );
// These are no part of an element's name, under which released versions saved its work.
const LATER_PARAMETERS = "rivals texts text2 text3 text4 text5 text6 text7 text8 language in".split(
  " ",
);
const FIRST_HEIGHT = 640;

const STYLE = new CSSStyleSheet();
STYLE.replaceSync(":host { display: block } :host([hidden]) { display: none !important }");

const hashOf = (text: string) =>
  [...text].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) >>> 0, 0).toString(36);

/** An address in an attribute is relative to the host page, as in any other element. */
const resolved = (name: string) =>
  /[./]/.test(name) ? new URL(name, document.baseURI).href : name;

/** Its `id`, or failing that what it shows. */
function nameOf(element: Element): string {
  const shown = PARAMETERS.filter((name) => !PRESENTATION.includes(name));
  const attributes = shown.flatMap((name) => element.getAttributeNode(name)?.value ?? []);
  return element.id || hashOf(JSON.stringify(attributes));
}

/** What its work is saved under. Only among elements of one name does their order count. */
function identityOf(element: Element): string {
  const all = (element.getRootNode() as ParentNode).querySelectorAll(element.localName);
  const namesakes = [...all].filter((other) => nameOf(other) === nameOf(element));
  return `${pageName(location.href)} ${nameOf(element)} ${namesakes.indexOf(element)}`;
}

class Playground extends HTMLElement {
  static observedAttributes = [...PARAMETERS, ...LATER_PARAMETERS, "lock", "height", "id"];

  #frame: HTMLIFrameElement | undefined;
  #isReady = false;
  #fittingHeight = FIRST_HEIGHT;
  /** From `setText`, until the reader changes it. A frame that loads again is given it again. */
  #givenText: string | undefined;
  /** Counts the calls of `setText`. Tokens that left the frame before the last one are dropped. */
  #request: number | undefined;

  constructor() {
    super();
    const shadow = this.attachShadow({ mode: "open" });
    shadow.adoptedStyleSheets = [STYLE];
    shadow.append(document.createElement("slot"));
  }

  connectedCallback(): void {
    addEventListener("message", this.#hear);
    this.#load();
  }

  disconnectedCallback(): void {
    removeEventListener("message", this.#hear);
  }

  attributeChangedCallback(name: string, old: string | null, value: string | null): void {
    if (!this.#frame) return;
    if (name === "text") this.setText(value ?? "");
    else if (name === "theme") this.#sendTheme();
    else if (name === "height") this.#resize();
    else if (value !== old && this.isConnected) this.#load();
  }

  /** Replaces the text. A `tokens` event follows, wherever on the page the element is. */
  setText(text: string): void {
    this.#givenText = String(text);
    this.#request = (this.#request ?? 0) + 1;
    if (this.#frame) this.#frame.loading = "eager";
    this.#send({ type: "bpe:set-text", text: this.#givenText, request: this.#request });
  }

  #sendTheme(): void {
    this.#send({ type: "bpe:set-theme", theme: this.getAttribute("theme") });
  }

  #send(message: ToFrame): void {
    if (this.#isReady) this.#frame?.contentWindow?.postMessage(message, PAGE.origin);
  }

  #resize(): void {
    const fixed = Number.parseInt(this.getAttribute("height") ?? "", 10);
    this.#frame?.style.setProperty("height", `${fixed || this.#fittingHeight}px`);
  }

  #address(): string {
    const parameters = new URLSearchParams({ embed: "1", parent: self.origin });
    for (const name of [...PARAMETERS, ...LATER_PARAMETERS]) {
      const value = this.getAttribute(name);
      if (value === null) continue;
      if (name === "texts") parameters.set(name, value.split(",").map(resolved).join());
      else if (["tokenizer", "corpus", "lesson"].includes(name))
        parameters.set(name, resolved(value));
      else parameters.set(name, value);
    }
    if (this.hasAttribute("lock")) parameters.set("lock", "1");
    parameters.set("id", identityOf(this));
    return `${PAGE}#${parameters}`;
  }

  #load(): void {
    const frame = document.createElement("iframe");
    frame.src = this.#address();
    frame.title = this.title || "BPE playground";
    frame.name = location.pathname; // the first release saved work under it
    frame.loading = this.#givenText === undefined ? "lazy" : "eager";
    frame.allow = "clipboard-write";
    frame.style.cssText = "display:block;width:100%;border:0";
    this.#isReady = false;
    this.#frame = frame;
    this.#resize();
    this.replaceChildren(frame);
  }

  #hear = ({ source, origin, data }: MessageEvent<FromFrame | null>): void => {
    if (!this.#frame || source !== this.#frame.contentWindow || origin !== PAGE.origin) return;
    if (data?.type === "bpe:ready") {
      this.#isReady = true;
      this.#sendTheme();
      if (this.#givenText === undefined) this.#request = undefined;
      else this.setText(this.#givenText);
    } else if (data?.type === "bpe:height") {
      // A hidden frame measures 0.
      this.#fittingHeight = Number(data.height) || this.#fittingHeight;
      this.#resize();
    } else if (data?.type === "bpe:progress") {
      const { type: _, ...detail } = data;
      this.dispatchEvent(new CustomEvent("progress", { detail, bubbles: true }));
    } else if (data?.type === "bpe:tokens" && data.request === this.#request) {
      if (data.text !== this.#givenText) this.#givenText = undefined;
      const detail: Tokens = { text: data.text, ids: data.ids, tokenizer: data.tokenizer };
      this.dispatchEvent(new CustomEvent("tokens", { detail, bubbles: true }));
    }
  };
}

if (!customElements.get("bpe-playground")) customElements.define("bpe-playground", Playground);

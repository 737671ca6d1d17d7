// Share links. All is in the fragment, which browsers never send to a server.
import * as v from "valibot";
import { LINK_CHARACTERS, UNPACKED_LINK_BYTES } from "../limits";
import { site } from "../site";
import { VIEWS } from "../views/registry";
import { presetForm } from "./corpus";
import { readUpTo, totalSize } from "./files";
import { LESSONS } from "./lessons";
import {
  type CorpusSource,
  completed,
  DEFAULTS,
  type Sketch,
  Snapshot,
  type TokenizerSource,
  VERSION,
  type Work,
} from "./schema";

export interface Packed {
  /** The fragment's parameters. */
  parameters: Record<string, string>;
  /** What did not fit, and is replaced by the default. */
  leftOut: ("tokenizer" | "corpus" | "text" | "rivals")[];
}

const asCharacters = (bytes: Uint8Array) =>
  Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
const asBytes = (text: string) => Uint8Array.from(text, (letter) => letter.charCodeAt(0));

async function compress(snapshot: Snapshot): Promise<string> {
  const json = JSON.stringify(snapshot, (_, value) =>
    value instanceof Uint8Array ? asCharacters(value) : value,
  );
  const stream = new Blob([json]).stream().pipeThrough(new CompressionStream("deflate"));
  const packed = new Uint8Array(await new Response(stream).arrayBuffer());
  return btoa(asCharacters(packed)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

async function expand(state: string): Promise<Snapshot> {
  const packed = asBytes(atob(state.replaceAll("-", "+").replaceAll("_", "/")));
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
  const json = new TextDecoder().decode(await readUpTo(stream, UNPACKED_LINK_BYTES));
  const revive = (name: string, value: unknown) =>
    name === "data" && typeof value === "string" ? asBytes(value) : value;
  return v.parse(Snapshot, JSON.parse(json, revive));
}

/** Whether a part is too large to be worth compressing at all. */
const isHopeless = (part: Work | CorpusSource | TokenizerSource) =>
  ("files" in part && totalSize(part.files) > UNPACKED_LINK_BYTES / 16) ||
  ("text" in part && part.text.length > UNPACKED_LINK_BYTES / 32);

async function stateFor(snapshot: Snapshot): Promise<string | undefined> {
  if (Object.values(snapshot).flat().some(isHopeless)) return undefined;
  const state = await compress(snapshot);
  return state.length <= LINK_CHARACTERS ? state : undefined;
}

/** Packs as much of `snapshot` as fits in a link. */
export async function packLink({ work, corpus, tokenizer, recent }: Snapshot): Promise<Packed> {
  const recipe = tokenizer.kind === "files" && tokenizer.recipe;
  const tokenizers = recipe
    ? [
        { ...recipe, name: tokenizer.name },
        { ...tokenizer, recipe: undefined },
      ]
    : [tokenizer];
  const bareWork = { ...work, text: "", ids: "", homework: "" };
  for (const ownWork of [work, bareWork]) {
    for (const ownTokenizer of [...tokenizers, DEFAULTS.tokenizer]) {
      for (const ownCorpus of [corpus, DEFAULTS.corpus]) {
        const candidate = { work: ownWork, corpus: ownCorpus, tokenizer: ownTokenizer };
        const withRivals = recent.length ? await stateFor({ ...candidate, recent }) : undefined;
        const state = withRivals ?? (await stateFor({ ...candidate, recent: [] }));
        if (!state) continue;
        const leftOut: Packed["leftOut"] = recent.length && !withRivals ? ["rivals"] : [];
        if (!tokenizers.includes(ownTokenizer)) leftOut.push("tokenizer");
        if (ownCorpus !== corpus) leftOut.push("corpus");
        if (ownWork !== work) leftOut.push("text");
        return { parameters: { v: String(VERSION), state }, leftOut };
      }
    }
  }
  throw new Error("The settings alone are too long for a link. Use fewer special tokens.");
}

/** The state that a fragment asks for. Hand-written parameters override the packed ones. */
export async function readLink(parameters: URLSearchParams): Promise<Snapshot> {
  const version = parameters.get("v");
  if (version !== null && Number(version) > VERSION) {
    throw new Error("This link was made by a newer playground. Open it on the site that made it.");
  }
  checkHandWritten(parameters);
  try {
    const state = parameters.get("state");
    const lesson = LESSONS.find(({ id }) => id === parameters.get("lesson"));
    if (version !== null && !state) throw new Error("incomplete");
    const base = state ? await expand(state) : completed(lesson?.preset ?? {});
    if (lesson) base.work.lesson = lesson.id;
    return completed(withParameters(base, parameters));
  } catch {
    throw new Error(
      "This link is damaged, perhaps cut short in copying, so the page opened as usual. " +
        "Ask for the link again.",
    );
  }
}

function checkHandWritten(parameters: URLSearchParams): void {
  const known: Record<string, readonly string[]> = {
    view: VIEWS,
    lesson: LESSONS.map(({ id }) => id),
  };
  for (const name of ["view", "lesson", "step", "merges"]) {
    const value = parameters.get(name);
    if (value === null || (known[name]?.includes(value) ?? /^\d{1,9}$/.test(value))) continue;
    const wanted = known[name] ? `one of ${known[name].join(", ")}` : "a whole number";
    throw new Error(`The link has ${name}=${value}, so the page opened as usual. Use ${wanted}.`);
  }
}

function withParameters(base: Snapshot, parameters: URLSearchParams): Sketch {
  const given = (name: string) => parameters.get(name) ?? undefined;
  const sourceFor = (name: "tokenizer" | "corpus", presets: { id: string }[]) => {
    const value = given(name);
    if (!value) return undefined;
    const isPreset = presets.some(({ id }) => id === value) || !/[./]/.test(value);
    if (isPreset) return { kind: "preset" as const, id: value };
    return {
      kind: "url" as const,
      url: value,
      split: name === "tokenizer" ? given("split") : undefined,
    };
  };
  const number = (name: string) => (given(name) ? Number(given(name)) : undefined);
  const work = {
    ...base.work,
    text: given("text") ?? base.work.text,
    view: (given("view") as Work["view"]) ?? base.work.view,
    step: number("step") ?? base.work.step,
    merges: number("merges") ?? base.work.merges,
    form: { ...base.work.form, ...presetForm(given("corpus") ?? "") },
  };
  return {
    ...base,
    work,
    corpus: sourceFor("corpus", site.corpora) ?? base.corpus,
    tokenizer: sourceFor("tokenizer", site.tokenizers) ?? base.tokenizer,
  };
}

export const linkTo = (parameters: Record<string, string>) =>
  `${location.href.split("#")[0]}#${new URLSearchParams(parameters)}`;

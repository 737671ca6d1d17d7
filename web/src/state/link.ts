// Share links. All is in the fragment, which browsers never send to a server.
import { LINK_CHARACTERS, UNPACKED_LINK_BYTES } from "../limits";
import { site } from "../site";
import { VIEW_ENTRIES, VIEWS, type View } from "../views/registry";
import { readUpTo } from "./files";
import { LESSONS } from "./lessonList";
import { shownView } from "./options";
import {
  isSameRecipe,
  isSmallCorpus,
  presetForm,
  type Recipe,
  recipeOf,
  type TokenizerSource,
} from "./sources";
import { detach } from "./stored/attachments";
import { asBytes, asCharacters, fromJson, toJson } from "./stored/json";
import { fromVersion1 } from "./stored/version1";
import { fromVersion2 } from "./stored/version2";
import { DEFAULTS, type Work } from "./work";

const VERSION = 2;

/** The fields that a link holds. No other ever joins it. */
const LINKED: (keyof Work)[] = [
  "text",
  "ids",
  "input",
  "special",
  "template",
  "view",
  "lesson",
  "tokenizer",
  "merges",
  "corpus",
  "form",
  "recent",
  "rivals",
  "step",
  "predict",
  "showCode",
  "search",
  "order",
  "treeToken",
  "countsPanelCorpus",
  "price",
  "width",
  "homework",
];

export interface Packed {
  /** The fragment's parameters. */
  parameters: Record<string, string>;
  /** What did not fit, and is replaced by the default. */
  leftOut: ("tokenizer" | "corpus" | "text" | "rivals")[];
}

async function compress(linked: Partial<Work>): Promise<string> {
  const stream = new Blob([toJson(linked)]).stream().pipeThrough(new CompressionStream("deflate"));
  const packed = new Uint8Array(await new Response(stream).arrayBuffer());
  return btoa(asCharacters(packed)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

async function expand(state: string): Promise<unknown> {
  const packed = asBytes(atob(state.replaceAll("-", "+").replaceAll("_", "/")));
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
  return fromJson(new TextDecoder().decode(await readUpTo(stream, UNPACKED_LINK_BYTES)));
}

/** Whether it is too large to be worth compressing at all. */
function isHopeless(linked: Partial<Work>): boolean {
  const large = [...detach(linked).attachments.values()];
  return large.reduce((total, { length }) => total + length, 0) > UNPACKED_LINK_BYTES / 16;
}

async function stateFor(work: Work): Promise<string | undefined> {
  const linked = Object.fromEntries(LINKED.map((name) => [name, work[name]]));
  if (isHopeless(linked)) return undefined;
  const state = await compress(linked);
  return state.length <= LINK_CHARACTERS ? state : undefined;
}

/** The ways to send a tokenizer, the shortest first: as its recipe, or as its file. */
function waysToSend(source: TokenizerSource): TokenizerSource[] {
  if (source.kind !== "files" || !source.recipe) return [source];
  const file = { ...source, recipe: undefined };
  const { corpus } = source.recipe;
  const canSend = corpus.kind === "preset" || corpus.kind === "url" || isSmallCorpus(corpus);
  return canSend ? [{ ...source.recipe, name: source.name }, file] : [file];
}

/** Packs as much of `work` as fits in a link. */
export async function packLink(work: Work): Promise<Packed> {
  const tokenizers = waysToSend(work.tokenizer);
  const recent = work.recent.map((rival) => waysToSend(rival)[0]);
  const bareWork = { ...work, text: "", ids: null, homework: "" };
  for (const ownWork of [work, bareWork]) {
    for (const tokenizer of [...tokenizers, DEFAULTS.tokenizer]) {
      for (const corpus of [work.corpus, DEFAULTS.corpus]) {
        const candidate = { ...ownWork, corpus, tokenizer };
        const withRivals = recent.length ? await stateFor({ ...candidate, recent }) : undefined;
        const state = withRivals ?? (await stateFor({ ...candidate, recent: [] }));
        if (!state) continue;
        const leftOut: Packed["leftOut"] = recent.length && !withRivals ? ["rivals"] : [];
        if (!tokenizers.includes(tokenizer)) leftOut.push("tokenizer");
        if (corpus !== work.corpus) leftOut.push("corpus");
        if (ownWork !== work) leftOut.push("text");
        return { parameters: { v: String(VERSION), state }, leftOut };
      }
    }
  }
  throw new Error("The settings alone are too long for a link. Use fewer special tokens.");
}

/** The work that a fragment asks for. Hand-written parameters override the packed ones. */
export async function readLink(parameters: URLSearchParams): Promise<Work> {
  const version = parameters.get("v");
  if (version !== null && Number(version) > VERSION) {
    throw new Error("This link was made by a newer playground. Open it on the site that made it.");
  }
  checkHandWritten(parameters);
  try {
    const state = parameters.get("state");
    const lesson = LESSONS.find(({ id }) => id === parameters.get("lesson"));
    if (version !== null && !state) throw new Error("incomplete");
    const read = version === "2" ? fromVersion2 : fromVersion1;
    const base = state ? read(await expand(state)) : { ...DEFAULTS, ...lesson?.preset };
    const work = withParameters({ ...base, lesson: lesson?.id ?? base.lesson }, parameters);
    return isAboutThePanel(work, parameters) ? withPanelTrained(work, parameters) : work;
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

function withParameters(base: Work, parameters: URLSearchParams): Work {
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
  return {
    ...base,
    text: given("text") ?? base.text,
    view: (given("view") as View) ?? base.view,
    step: number("step") ?? base.step,
    merges: number("merges") ?? base.merges,
    form: { ...base.form, ...presetForm(given("corpus") ?? "") },
    corpus: sourceFor("corpus", site.corpora) ?? base.corpus,
    countsPanelCorpus: base.countsPanelCorpus || parameters.has("corpus"),
    tokenizer: sourceFor("tokenizer", site.tokenizers) ?? base.tokenizer,
  };
}

/**
 * Steps and Homework used to show the panel's training, whichever tokenizer was in use. A link to
 * them means that still, unless it is of version 2, or is as bare as `view=steps&tokenizer=gpt2`.
 */
function isAboutThePanel(work: Work, parameters: URLSearchParams): boolean {
  const view = shownView(work.view, parameters);
  if (!VIEW_ENTRIES[view].showsTraining) return false;
  if (parameters.has("corpus")) return true;
  if (parameters.has("state")) return parameters.get("v") !== "2";
  return view !== "steps" || parameters.has("step") || parameters.has("merges");
}

/** Puts the panel's tokenizer in use, with the slider out of the way of what the link showed. */
function withPanelTrained(work: Work, parameters: URLSearchParams): Work {
  const { tokenizer, corpus, form, step } = work;
  const isInTheWay = shownView(work.view, parameters) !== "steps" || (work.merges ?? 0) <= step;
  const recipe: Recipe = { kind: "recipe", corpus, form };
  if (isSameRecipe(recipe, recipeOf(tokenizer)))
    return isInTheWay ? { ...work, merges: null } : work;
  // A locked page keeps the link's tokenizer for its other views: see tokenizer.ts.
  if (parameters.get("lock") === "1") return work;
  const recent = tokenizer.kind === "preset" ? work.recent : [tokenizer, ...work.recent];
  return { ...work, tokenizer: recipe, recent, merges: null, treeToken: null };
}

export const linkTo = (parameters: Record<string, string>) =>
  `${location.href.split("#")[0]}#${new URLSearchParams(parameters)}`;

// Where a corpus or a tokenizer comes from, as plain data: what it is called, and when two are equal.
// Links and saved work hold these shapes, so the rules in work.ts apply to them.

import * as v from "valibot";
import { counted } from "../format";
import { DEFAULT_FORM } from "../python/declared";
import type { ChangeForm, Form } from "../python/messages";
import { type Preset, site } from "../site";
import { courseForm } from "./courses";
import { describeUrl, totalSize } from "./files";

const isKnownAs = (id: string) => (preset: Preset) =>
  preset.id === id || preset.aliases?.includes(id);
export const corpusPreset = (id: string) => site.corpora.find(isKnownAs(id));
export const tokenizerPreset = (id: string) => site.tokenizers.find(isKnownAs(id));

/** An id that an earlier build of the site gave is read as today's. */
export const presetId = (find: (id: string) => Preset | undefined) =>
  v.pipe(
    v.string(),
    v.transform((id) => find(id)?.id ?? id),
  );

export const StoredForm = v.pipe(
  v.partial(v.object(v.entriesFromList(Object.keys(DEFAULT_FORM), v.string()))),
  v.transform((form): Form => ({ ...DEFAULT_FORM, ...form })),
);

export const Files = v.array(
  v.object({
    name: v.string(),
    data: v.custom<Uint8Array<ArrayBuffer>>((data) => data instanceof Uint8Array),
    encoding: v.optional(v.string()),
  }),
);

const Reading = v.object({
  /** Of the text that a link's author had, if the link could not hold it. */
  digest: v.optional(v.string()),
  /** The fields to take from JSON Lines or CSV; with none, the obvious one. */
  records: v.optional(v.union([v.array(v.string()), v.literal("raw")])),
  /** Work of version 1 may have this in place of `records`, and is read as then. */
  field: v.optional(v.string()),
});
export type Reading = v.InferOutput<typeof Reading>;

export const CorpusSource = v.variant("kind", [
  v.object({ kind: v.literal("preset"), id: presetId(corpusPreset) }),
  v.object({ kind: v.picklist(["text", "words"]), text: v.string() }),
  v.object({
    kind: v.literal("files"),
    files: Files,
    exact: v.optional(v.boolean(), false),
    words: v.optional(v.boolean(), false),
    ...Reading.entries,
  }),
  v.object({
    kind: v.literal("url"),
    /** Empty if the link's author gave none. The corpus is then known only by its `name`. */
    url: v.string(),
    name: v.optional(v.string()),
    encoding: v.optional(v.string()),
    exact: v.optional(v.boolean()),
    words: v.optional(v.boolean()),
    ...Reading.entries,
  }),
]);
export type CorpusSource = v.InferOutput<typeof CorpusSource>;
export type CorpusAtAddress = Extract<CorpusSource, { kind: "url" }>;

/** How to extend or prune another tokenizer. */
export interface Change extends ChangeForm {
  base: TokenizerSource;
}
export const Change: v.GenericSchema<unknown, Change> = v.object({
  base: v.lazy(() => TokenizerSource),
  action: v.picklist(["extend", "prune"]),
  size: v.string(),
  split: v.string(),
});

/** A tokenizer as the way to train it, which is far shorter than its file. */
export const Recipe = v.object({
  kind: v.literal("recipe"),
  name: v.optional(v.string()),
  corpus: CorpusSource,
  form: StoredForm,
  /** If there is one, it takes the place of `form`. */
  change: v.optional(Change),
});
export type Recipe = v.InferOutput<typeof Recipe>;

const split = v.optional(v.string());

export const TokenizerSource = v.variant("kind", [
  v.object({ kind: v.literal("preset"), id: presetId(tokenizerPreset), split }),
  v.object({ kind: v.literal("url"), url: v.string(), split }),
  v.object({
    kind: v.literal("files"),
    name: v.string(),
    files: Files,
    split,
    recipe: v.optional(Recipe),
    hub: v.optional(v.string()),
  }),
  Recipe,
  // By its name or link. Once it is fetched, it is files that remember `hub`.
  v.object({ kind: v.literal("hub"), model: v.string() }),
]);
export type TokenizerSource = v.InferOutput<typeof TokenizerSource>;
export type HubSource = Extract<TokenizerSource, { kind: "hub" }>;
export type FileSource = Exclude<TokenizerSource, Recipe | HubSource>;

export const HUB_HOST = new URL(site.hub).host;

export const MOBY_DICK = { kind: "preset", id: "moby-dick" } as const;

/** How bpe/site/tokenizers.py trains the tokenizer that the page opens with. */
export const FIRST_RECIPE: Recipe = { kind: "recipe", corpus: MOBY_DICK, form: DEFAULT_FORM };

const SMALL_CORPUS_BYTES = 100_000;

/** The settings that a preset brings. Under a course, one that is no example brings only a size. */
export function presetForm(id: string, course = ""): Partial<Form> {
  const settings = corpusPreset(id)?.settings;
  if (!settings) return {};
  const size = { sizeUnit: settings.sizeUnit ?? "tokens", vocabSize: String(settings.vocabSize) };
  if (settings.like) return { ...courseForm(settings.like), ...settings, ...size };
  return course ? size : { ...settings, ...size };
}

export function corpusName(source: CorpusSource): string {
  if (source.kind === "preset") return corpusPreset(source.id)?.name ?? source.id;
  if (source.kind === "url") {
    return source.url ? describeUrl(source.url) : `${source.name} (not in the link)`;
  }
  if (source.kind !== "files") return source.kind === "text" ? "Your corpus" : "Your word counts";
  return source.files.length === 1 ? source.files[0].name : counted(source.files.length, "file");
}

/** The corpus as what a tokenizer is fitted for: "Tamil", and not "Tamil.txt". */
export const corpusTopic = (source: CorpusSource) => corpusName(source).replace(/\.txt$/, "");

/** The tokenizer from which one or more changes led to this one. A model has that one's ids. */
export function originOf(source: TokenizerSource): TokenizerSource {
  const base = recipeOf(source)?.change?.base;
  return base ? originOf(base) : source;
}

export function tokenizerName(source: TokenizerSource): string {
  if (source.kind === "preset") return tokenizerPreset(source.id)?.name ?? source.id;
  if (source.kind === "url") return describeUrl(source.url);
  if (source.kind === "hub") return `${source.model} from ${HUB_HOST}`;
  return source.kind === "files" ? source.name : (source.name ?? corpusName(source.corpus));
}

/** Undefined for an imported tokenizer, whose training is unknown. */
export function recipeOf(source: TokenizerSource): Recipe | undefined {
  if (source.kind === "preset") return source.id === MOBY_DICK.id ? FIRST_RECIPE : undefined;
  if (source.kind === "url" || source.kind === "hub") return undefined;
  return source.kind === "files" ? source.recipe : source;
}

/** Whether training saw `corpus`, in making this tokenizer or the one that it was made from. */
export function wasTrainedOn(source: TokenizerSource, corpus: CorpusSource): boolean {
  const recipe = recipeOf(source);
  if (!recipe) return false;
  return (
    isEqual(recipe.corpus, corpus) || (!!recipe.change && wasTrainedOn(recipe.change.base, corpus))
  );
}

/** The corpus, if it is one that a link could neither hold nor name by an address. */
export const absentCorpus = (source?: CorpusSource) =>
  source?.kind === "url" && !source.url ? source : undefined;

export const isEmptyCorpus = (source: CorpusSource) =>
  "text" in source ? !source.text : !!absentCorpus(source);

/** Whether it trains in a moment. The size behind an address is not known. */
export function isSmallCorpus(source: CorpusSource): boolean {
  if (source.kind === "url") return false;
  if (source.kind === "files") return totalSize(source.files) <= SMALL_CORPUS_BYTES;
  const size = source.kind === "preset" ? corpusPreset(source.id)?.bytes : source.text.length;
  return size !== undefined && size <= SMALL_CORPUS_BYTES;
}

/** By content, since saving and sharing make copies. A field that is undefined counts as absent. */
export function isEqual(one: unknown, other: unknown): boolean {
  if (one === other) return true;
  if (one instanceof Uint8Array && other instanceof Uint8Array) {
    return one.length === other.length && one.every((byte, at) => byte === other[at]);
  }
  if (!(one instanceof Object && other instanceof Object)) return false;
  const names = Object.keys({ ...one, ...other });
  return names.every((name) => isEqual(Reflect.get(one, name), Reflect.get(other, name)));
}

export const isSameRecipe = (one: Recipe, other?: Recipe) =>
  (["form", "corpus", "change"] as const).every((part) => isEqual(one[part], other?.[part]));

/** `name`, or the first of "name (2)", "name (3)" and so on that is free. */
export function freeName(name: string, isTaken: (name: string) => boolean): string {
  let free = name;
  for (let number = 2; isTaken(free); number += 1) free = `${name} (${number})`;
  return free;
}

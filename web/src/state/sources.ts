// Where a corpus or a tokenizer comes from, as plain data: what it is called, and when two are equal.

import { counted } from "../format";
import { DEFAULT_FORM } from "../python/declared";
import type { ChangeForm, Form, NamedBytes } from "../python/messages";
import { type Preset, site } from "../site";
import { courseForm } from "./courses";
import { describeUrl, totalSize } from "./files";

/** What to take from files of records, such as JSON Lines and CSV. */
export interface RecordChoice {
  /** These fields; with none, the obvious one. Work of version 1 lacks it, and is read as then. */
  records?: string[] | "raw";
  /** Only in that work. */
  field?: string;
}

interface Reading extends RecordChoice {
  /** Of the text that a link's author had, if the link could not hold it. */
  digest?: string;
}

export interface CorpusAtAddress extends Reading {
  kind: "url";
  /** Empty if the link's author gave none. The corpus is then known only by its `name`. */
  url: string;
  name?: string;
  encoding?: string;
  exact?: boolean;
  words?: boolean;
}

export type CorpusSource =
  | { kind: "preset"; id: string }
  | { kind: "text" | "words"; text: string }
  | ({ kind: "files"; files: NamedBytes[]; exact: boolean; words: boolean } & Reading)
  | CorpusAtAddress;

/** How to extend or prune another tokenizer. */
export interface Change extends ChangeForm {
  base: TokenizerSource;
}

/** A tokenizer as the way to train it, which is far shorter than its file. */
export interface Recipe {
  kind: "recipe";
  name?: string;
  corpus: CorpusSource;
  form: Form;
  /** If there is one, it takes the place of `form`. */
  change?: Change;
}

export type FileSource =
  | { kind: "preset"; id: string; split?: string }
  | { kind: "url"; url: string; split?: string }
  | {
      kind: "files";
      name: string;
      files: NamedBytes[];
      split?: string;
      recipe?: Recipe;
      hub?: string;
    };

/** A model on the hub, by its name or link. Once it is fetched, it is files that remember `hub`. */
export interface HubSource {
  kind: "hub";
  model: string;
}

export type TokenizerSource = FileSource | Recipe | HubSource;

export const HUB_HOST = new URL(site.hub).host;

export const MOBY_DICK = { kind: "preset", id: "moby-dick" } as const;

/** How bpe/site/tokenizers.py trains the tokenizer that the page opens with. */
export const FIRST_RECIPE: Recipe = { kind: "recipe", corpus: MOBY_DICK, form: DEFAULT_FORM };

const SMALL_CORPUS_BYTES = 100_000;

const isKnownAs = (id: string) => (preset: Preset) =>
  preset.id === id || preset.aliases?.includes(id);

export const corpusPreset = (id: string) => site.corpora.find(isKnownAs(id));
export const tokenizerPreset = (id: string) => site.tokenizers.find(isKnownAs(id));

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

// From a source to a tokenizer that Python holds.
import { counted, whole } from "../format";
import { ask, Held } from "../python/ask";
import type { Call } from "../python/client";
import { TOKENIZER_FILE_BYTES } from "../python/declared";
import type { NamedBytes, TokenizerInfo } from "../python/messages";
import { site } from "../site";
import { heldCorpus } from "./corpus";
import { download, downloadBuilt } from "./files";
import {
  type Change,
  corpusName,
  corpusTopic,
  FIRST_RECIPE,
  type FileSource,
  isEqual,
  MOBY_DICK,
  type Recipe,
  recipeOf,
  type TokenizerSource,
  tokenizerName,
  tokenizerPreset,
} from "./sources";

export interface Tokenizer {
  name: string;
  source: FileSource;
  held: Held;
  info: TokenizerInfo;
  /** Its corpus and settings. An imported tokenizer has none. */
  recipe?: Recipe;
}

let firstFiles: Promise<NamedBytes[]> | undefined;

/** While Python starts, so that it need not wait for them. After a failure they are asked anew. */
export function prefetchFirstTokenizer(): void {
  firstFiles = filesOf(MOBY_DICK);
  firstFiles.catch(() => {
    firstFiles = undefined;
  });
}

async function filesOf(source: FileSource): Promise<NamedBytes[]> {
  if (firstFiles && isEqual(source, MOBY_DICK)) return firstFiles;
  if (source.kind === "files") return source.files;
  if (source.kind === "url") return [await download(source.url, TOKENIZER_FILE_BYTES)];
  const fetched = (url: string) => downloadBuilt(url, TOKENIZER_FILE_BYTES);
  const preset = tokenizerPreset(source.id);
  if (preset) return Promise.all([preset.url, ...(preset.moreUrls ?? [])].map(fetched));
  const ids = site.tokenizers.map((preset) => preset.id).join(", ");
  throw new Error(`This site has no tokenizer “${tokenizerName(source)}”. It has: ${ids}.`);
}

/** `source` is asked for late, since a tokenizer in training has its key before its file. */
function hold(source: () => FileSource, isNew = false, key?: string): Held {
  return new Held(async (key) => {
    const from = source();
    return ask("open_tokenizer", {
      key,
      files: await filesOf(from),
      split: from.split,
      is_new: isNew,
    });
  }, key);
}

const heldPresets = new Map<string, Held>();

function heldPreset(id: string): Held {
  const held = heldPresets.get(id) ?? hold(() => ({ kind: "preset", id }), false, `preset-${id}`);
  heldPresets.set(id, held);
  return held;
}

const loaded = new WeakMap<TokenizerSource, Tokenizer>();

export function remember(source: FileSource, held: Held, info: TokenizerInfo): Tokenizer {
  held.info = info;
  const ready = { name: tokenizerName(source), source, held, info, recipe: recipeOf(source) };
  loaded.set(source, ready);
  return ready;
}

export const firstTokenizer = remember(MOBY_DICK, heldPreset(MOBY_DICK.id), site.example.tokenizer);

/** Undefined if it has yet to be loaded. */
export const loadedTokenizer = (source: TokenizerSource) =>
  isEqual(source, MOBY_DICK) || isEqual(source, FIRST_RECIPE) ? firstTokenizer : loaded.get(source);

export async function trainTokenizer(recipe: Recipe, call: Call): Promise<Tokenizer> {
  let source: FileSource;
  const held = hold(() => source);
  const args = { key: held.key, corpus: heldCorpus(recipe.corpus) };
  const { info, file } = await (recipe.change
    ? ask("change_tokenizer", { ...args, ...(await changeArguments(recipe.change, call)) }, call)
    : ask("train", { ...args, form: recipe.form }, call));
  source = { kind: "files", name: recipe.name ?? nameOf(recipe, info), files: [file], recipe };
  return remember(source, held, info);
}

export async function changeArguments({ base, ...change }: Change, call: Call) {
  return { tokenizer: (await loadTokenizer(base, call)).held, change };
}

function nameOf({ corpus, form, change }: Recipe, { vocabSize }: TokenizerInfo): string {
  if (!change) return `${corpusName(corpus)} · ${form.like || whole(vocabSize)}`;
  const [base] = tokenizerName(change.base).split(" · ");
  const how = change.action === "extend" ? "+" : "pruned for";
  return `${base} ${how} ${corpusTopic(corpus)} · ${whole(vocabSize)}`;
}

/** `full` with only its first merges, as a tokenizer of its own. */
export async function shortened(full: Tokenizer, merges: number, call: Call): Promise<Tokenizer> {
  const file = await ask("shorten", { tokenizer: full.held, merges }, call);
  const name = `${full.name}, first ${counted(merges, "merge")}`;
  return loadTokenizer({ kind: "files", name, files: [file] }, call);
}

export async function fromHub(source: TokenizerSource & { kind: "hub" }, call: Call) {
  const { downloadFromHub } = await import("./hub").catch(() => {
    throw new Error("Part of the page did not load. Check the connection, and reload.");
  });
  return downloadFromHub(source, call);
}

/** A file that `isNew` may be refused. One from saved work or a link opens as it always did. */
export async function loadTokenizer(
  source: TokenizerSource,
  call: Call,
  isNew = false,
): Promise<Tokenizer> {
  const known = loadedTokenizer(source);
  if (known) return known;
  if (source.kind === "hub") {
    const fetched = await loadTokenizer(await fromHub(source, call), call);
    loaded.set(source, fetched);
    return fetched;
  }
  if (source.kind === "recipe") {
    const trained = await trainTokenizer(source, call);
    loaded.set(source, trained);
    return trained;
  }
  const held =
    source.kind === "preset" && !source.split ? heldPreset(source.id) : hold(() => source, isNew);
  return remember(source, held, await ask("describe_tokenizer", { tokenizer: held }, call));
}

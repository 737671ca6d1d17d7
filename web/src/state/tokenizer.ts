// The tokenizer in use, and the opening of others.
import { batch, computed, signal } from "@preact/signals";
import { TOKENIZER_BYTES } from "../limits";
import { ask, Held } from "../python/ask";
import type { Call } from "../python/client";
import type { TokenizerInfo } from "../python/messages";
import { site } from "../site";
import { attempt, newestOnly } from "./activity";
import { describeUrl, download, readFiles } from "./files";
import { namedApart, noteRecent, recentTokenizers } from "./recent";
import type { FileSource, TokenizerSource } from "./schema";
import { work } from "./work";

export interface Tokenizer {
  name: string;
  source: FileSource;
  held: Held;
  info: TokenizerInfo;
}

const presetWith = (id: string) => site.tokenizers.find((preset) => preset.id === id);

export function tokenizerName(source: FileSource): string {
  if (source.kind === "preset") return presetWith(source.id)?.name ?? source.id;
  return source.kind === "url" ? describeUrl(source.url) : source.name;
}

async function filesOf(source: FileSource) {
  if (source.kind === "files") return source.files;
  const url = source.kind === "url" ? source.url : presetWith(source.id)?.url;
  if (url) return [await download(url, TOKENIZER_BYTES)];
  const ids = site.tokenizers.map((preset) => preset.id).join(", ");
  throw new Error(`This site has no tokenizer “${tokenizerName(source)}”. It has: ${ids}.`);
}

/** `source` is asked for late, since a tokenizer in training has its key before its file. */
export function holdTokenizer(source: () => FileSource): Held {
  return new Held(async (key) => {
    const from = source();
    const split = from.kind === "preset" ? undefined : from.split;
    return ask("open_tokenizer", { key, files: await filesOf(from), split });
  });
}

const heldPresets = new Map<string, Held>();

function heldPreset(id: string): Held {
  const held = heldPresets.get(id) ?? holdTokenizer(() => ({ kind: "preset", id }));
  heldPresets.set(id, held);
  return held;
}

export const firstTokenizer: Tokenizer = {
  name: site.tokenizers[0].name,
  source: { kind: "preset", id: site.tokenizers[0].id },
  held: heldPreset(site.tokenizers[0].id),
  info: site.example.tokenizer,
};

export const tokenizer = signal(firstTokenizer);
/** What a link or saved work asked for, until it is ready. No tokens are drawn meanwhile. */
export const awaitedTokenizer = signal<TokenizerSource | null>(null);
/** The same, if it failed. It stays in the saved work, so that a reload tries it again. */
export const missedTokenizer = signal<TokenizerSource | null>(null);
export const readyTokenizer = computed(() =>
  awaitedTokenizer.value ? undefined : tokenizer.value,
);
export const openingName = signal("");

/** Training and opening both end in a new tokenizer, so each cancels the other. */
export const nextTokenizerChange = newestOnly();

export function adopt(ready: Tokenizer): void {
  const source = namedApart(ready.source, recentTokenizers.peek());
  batch(() => {
    // A place on the slider or in the vocabulary belongs to the tokenizer it was chosen for.
    if (!awaitedTokenizer.peek()) {
      work.merges.value = null;
      work.treeToken.value = null;
    }
    tokenizer.value = remember({ ...ready, source, name: tokenizerName(source) });
    awaitedTokenizer.value = null;
    missedTokenizer.value = null;
    noteRecent(source);
  });
}

const loaded = new WeakMap<FileSource, Tokenizer>();

export async function loadTokenizer(source: FileSource, call: Call): Promise<Tokenizer> {
  const known = loaded.get(source);
  if (known) return known;
  const held = source.kind === "preset" ? heldPreset(source.id) : holdTokenizer(() => source);
  const info = await ask("describe_tokenizer", { tokenizer: held }, call);
  return remember({ name: tokenizerName(source), source, held, info });
}

function remember(ready: Tokenizer): Tokenizer {
  ready.held.runsPattern = ready.info.hasCustomPattern;
  loaded.set(ready.source, ready);
  return ready;
}

/** A tokenizer that fails to open leaves the one in use as it was. */
export function openTokenizer(reading: FileSource | Promise<FileSource>, place = "tokenizer") {
  const signal = nextTokenizerChange();
  return attempt(place, async () => {
    try {
      const source = await reading;
      signal.throwIfAborted();
      openingName.value = tokenizerName(source);
      adopt(await loadTokenizer(source, { signal }));
    } catch (error) {
      signal.throwIfAborted();
      throw error;
    } finally {
      if (!signal.aborted) openingName.value = "";
    }
  });
}

export function openTokenizerFiles(chosen: File[]): void {
  const name = chosen.map((file) => file.name).join(" + ");
  openTokenizer(
    readFiles(chosen, TOKENIZER_BYTES).then((files) => ({ kind: "files", name, files })),
  );
}

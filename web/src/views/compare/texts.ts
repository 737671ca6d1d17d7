// The texts that are compared, and what each costs. Place 0 is the user's own text.

import { computed } from "@preact/signals";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { nameWithMerges } from "../../parts/controls";
import { ask } from "../../python/ask";
import { type Call, PythonError } from "../../python/client";
import { MOST_TEXTS, PAGE_CORPUS_BYTES } from "../../python/declared";
import type { Comparison, CorpusInfo, Requests } from "../../python/messages";
import { attempt, type Problem } from "../../state/activity";
import { rivals } from "../../state/choices";
import { corpusProblem, heldCorpus } from "../../state/corpus";
import { mergesInUse } from "../../state/encoding";
import { readFiles, totalSize } from "../../state/files";
import { loadTokenizer } from "../../state/loading";
import { type Query, query } from "../../state/query";
import { keepAsEarlierWork } from "../../state/saving";
import { type CorpusSource, corpusName, isEmptyCorpus, wasTrainedOn } from "../../state/sources";
import { readyTokenizer, type Tokenizer } from "../../state/tokenizer";
import { work } from "../../state/work";

export interface Compared extends Comparison {
  name: string;
  tokenizers: string[];
  isTrainingText: boolean[];
  asked: Requests["compare"]["args"];
  info?: CorpusInfo;
}

/** A file that cannot be read as it is may need a field or an encoding to be chosen. */
export type Outcome = Compared | { unread: Problem };

export const isCompared = (outcome?: Outcome): outcome is Compared =>
  outcome !== undefined && "rows" in outcome;

/** A file or a corpus takes the place of a last box in which nothing was typed. */
export function addTexts(...sources: CorpusSource[]): void {
  const others = work.otherTexts.peek();
  const isSpare = sources[0].kind !== "text" && others.slice(-1).some(isEmptyCorpus);
  const all = [...(isSpare ? others.slice(0, -1) : others), ...sources];
  if (all.length >= MOST_TEXTS) {
    throw new Error(`Compare takes ${MOST_TEXTS} texts. Choose fewer, or use bpe compare.`);
  }
  work.otherTexts.value = all;
}

/** Each file is a text of its own. */
export function addFiles(chosen: File[]): void {
  const open = work.otherTexts.peek().flatMap((source) => ("files" in source ? source.files : []));
  attempt("texts", async () => {
    const files = await readFiles(chosen, PAGE_CORPUS_BYTES, totalSize(open));
    const options = { kind: "files", exact: false, words: false } as const;
    addTexts(...files.map((file) => ({ ...options, files: [file], records: [] })));
  });
}

export function replaceText(place: number, source: CorpusSource): void {
  work.otherTexts.value = work.otherTexts
    .peek()
    .map((old, at) => (at === place - 1 ? source : old));
}

export function removeText(place: number): void {
  const source = work.otherTexts.peek()[place - 1];
  if ("text" in source ? source.text : source.kind === "files") keepAsEarlierWork();
  work.otherTexts.value = work.otherTexts.peek().filter((_, at) => at !== place - 1);
}

const infoBySource = new WeakMap<CorpusSource, CorpusInfo>();

async function read(source: CorpusSource): Promise<CorpusInfo> {
  const info = infoBySource.get(source) ?? ((await heldCorpus(source).open()) as CorpusInfo);
  infoBySource.set(source, info);
  return info;
}

/** The tokenizer in use, then its rivals. For use in a query. */
function loadContenders(call: Call): Promise<Tokenizer[]> | undefined {
  const own = readyTokenizer.value;
  return (
    own && Promise.all([own, ...rivals.value.map(({ source }) => loadTokenizer(source, call))])
  );
}

/** The merge slider holds for the tokenizer in use alone. */
const namesOf = (contenders: Tokenizer[], merges: number | null) =>
  contenders.map((contender, place) => nameWithMerges(contender, place ? null : merges));

function compare(place: number, source: CorpusSource, call: Call): Promise<Outcome> | undefined {
  const [special, merges] = [work.special.value, mergesInUse.value];
  return loadContenders(call)?.then(async (contenders) => {
    const isTyped = source.kind === "text";
    let info: CorpusInfo | undefined;
    try {
      info = isTyped ? undefined : await read(source);
    } catch (error) {
      if (!(error instanceof PythonError && error.isAboutInput)) throw error;
      return { unread: corpusProblem(error, (mended) => replaceText(place, mended), source) };
    }
    const text = isTyped ? { text: source.text } : { corpus: heldCorpus(source) };
    const tokenizers = contenders.map(({ held }) => held);
    const asked = { tokenizers, special, merges, ...text };
    const comparison = await ask("compare", asked, call);
    const name = isTyped ? `${place + 1}. ${comparison.opening}` : corpusName(source);
    const isTrainingText = contenders.map((each) => wasTrainedOn(each.source, source));
    const names = namesOf(contenders, merges);
    return { ...comparison, name, tokenizers: names, isTrainingText, asked, info };
  });
}

/** A query for each place, so that typing in one text never waits for a long one to be counted. */
export function useComparisons(): Query<Outcome>[] {
  const queries = useMemo(
    () =>
      Array.from({ length: MOST_TEXTS }, (_, place) => {
        const source = computed<CorpusSource | undefined>(() =>
          place ? work.otherTexts.value[place - 1] : { kind: "text", text: work.text.value },
        );
        return query((call) => source.value && compare(place, source.value, call));
      }),
    [],
  );
  useLayoutEffect(
    () => () => {
      for (const { stop } of queries) stop();
    },
    [],
  );
  return queries;
}

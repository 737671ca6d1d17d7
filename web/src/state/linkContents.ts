// What goes in a link: only what the chosen views need, and what the user ticked.
import { counted } from "../format";
import { digestOf } from "./corpus";
import { draftOf } from "./draft";
import { totalSize } from "./files";
import { packState } from "./link";
import {
  type Change,
  type CorpusAtAddress,
  type CorpusSource,
  corpusName,
  FIRST_RECIPE,
  isEqual,
  isSameRecipe,
  type Recipe,
  recipeOf,
  type TokenizerSource,
  tokenizerName,
} from "./sources";
import { VIEW_ENTRIES, type View } from "./views";
import { DEFAULTS, type UserWork } from "./work";

export interface Wishes {
  views: View[];
  isLocked: boolean;
  /** What the user ticked or unticked, by the label of each `Tick`. */
  ticked: Record<string, boolean>;
  /** Where each corpus that is too large has been put, by its digest. */
  addresses?: Record<string, string>;
}

interface Tick {
  label: string;
  isTicked: boolean;
}

export interface LeftOut {
  name: string;
  /** These two can be sent as files, or named by their addresses. */
  kind?: "tokenizer" | "corpus";
  /** The corpus, and what stands for it in the link. */
  corpus?: { own: CorpusSource; reference: CorpusAtAddress };
}

export interface Contents {
  /** The packed work, for the parameter `state`. */
  state: string;
  /** A phrase for each thing in it. */
  holds: string[];
  /** What did not fit. */
  leftOut: LeftOut[];
}

interface Way {
  fields: Partial<UserWork>;
  phrase: string;
  lacks?: LeftOut;
}

/** Fields that go in together or not at all. */
interface Item extends LeftOut {
  /** The first that fits is taken. */
  ways: Way[];
  /** Asked for only if none of those fits. */
  moreWays?: () => Promise<Way[]>;
}

const LESSON = "The lesson";
const PANEL = "The corpus and settings of the training panel";

const pick = (work: UserWork, names: readonly (keyof UserWork)[]): Partial<UserWork> =>
  Object.fromEntries(names.map((name) => [name, work[name]]));

const isDefault = (fields: Partial<UserWork>) => isEqual({ ...DEFAULTS, ...fields }, DEFAULTS);

const item = (name: string, fields: Partial<UserWork>, phrase = name): Item => ({
  name,
  ways: [{ fields, phrase }],
});

const isOwnCorpus = ({ corpus }: Recipe) => corpus.kind !== "preset" && corpus.kind !== "url";

const linkedBy = (views: View[]) =>
  new Set<keyof UserWork>(views.flatMap((view) => VIEW_ENTRIES[view].linked));

const showsTraining = (views: View[]) => views.some((view) => VIEW_ENTRIES[view].showsTraining);

const needsTraining = (views: View[]) => showsTraining(views) || linkedBy(views).has("corpus");

/** Whether a chosen view counts tokens in the panel's corpus, or shows the panel's training. */
function needsPanel(work: UserWork, { views, isLocked }: Wishes): boolean {
  const isImported = !recipeOf(work.tokenizer);
  if (isLocked && isImported && showsTraining(views)) return true;
  return linkedBy(views).has("corpus") && (isImported || work.countsPanelCorpus);
}

/** A lesson sets the page up itself. Whatever the user has made of that page may be an answer. */
export const isLessonLink = (work: UserWork, { ticked }: Wishes) =>
  work.lesson !== null && ticked[LESSON] !== false;

const atStep = ({ lessonStep }: UserWork) => `Open it at step ${(lessonStep ?? 0) + 1}`;

function lessonItem(work: UserWork, { ticked }: Wishes): Item {
  const lessonEntry = ticked[atStep(work)] === false ? 0 : (work.lessonStep ?? 0);
  const fields = { ...pick(work, ["lesson", "lessonSource"]), lessonStep: null, lessonEntry };
  const phrase = `The lesson, at step ${lessonEntry + 1}, without your answers or your changes`;
  return item(LESSON, fields, phrase);
}

/** What goes in only if it is ticked. */
export function ticksFor(work: UserWork, wishes: Wishes): Tick[] {
  const option = (label: string, atFirst = false) => ({
    label,
    isTicked: wishes.ticked[label] ?? atFirst,
  });
  const lesson = work.lesson === null ? [] : [option(LESSON, true)];
  if (isLessonLink(work, wishes)) {
    return work.lessonStep ? [...lesson, option(atStep(work), true)] : lesson;
  }
  const options = wishes.views
    .flatMap((view) => VIEW_ENTRIES[view].optional ?? [])
    .filter(({ fields }) => !isDefault(pick(work, fields)))
    .map(({ label }) => option(label));
  // Without the panel, a link's panel is set to the training of its tokenizer.
  const draft = draftOf(work);
  const goesAnyway =
    isSameRecipe(draft, recipeOf(work.tokenizer) ?? FIRST_RECIPE) &&
    (!isOwnCorpus(draft) || needsTraining(wishes.views));
  if (wishes.isLocked || goesAnyway || needsPanel(work, wishes)) return [...lesson, ...options];
  return [...lesson, option(PANEL, draft.corpus.kind === "preset"), ...options];
}

/** A recipe is far shorter than a file, but gives the corpus away. */
function waysToSend(source: TokenizerSource, withCorpus: boolean): TokenizerSource[] {
  if (source.kind === "files" && source.hub && !source.split) {
    return [{ kind: "hub", model: source.hub }];
  }
  if (source.kind === "recipe") return [{ ...source, change: toSend(source.change) }];
  if (source.kind !== "files" || !source.recipe) return [source];
  const [recipe, file] = [
    { ...source.recipe, name: source.name, change: toSend(source.recipe.change) },
    { ...source, recipe: undefined },
  ];
  return withCorpus || !isOwnCorpus(recipe) ? [recipe, file] : [file, recipe];
}

/** Its base goes without any corpus of the user's own. */
const toSend = (change?: Change): Change | undefined =>
  change && { ...change, base: waysToSend(change.base, false)[0] };

function describeTokenizer(source: TokenizerSource): string {
  const name = `“${tokenizerName(source)}”`;
  if (source.kind === "files") return `${name}, without a corpus`;
  const hasCorpus = source.kind === "recipe" && isOwnCorpus(source);
  return hasCorpus ? `${name}, with the corpus that it was trained on` : name;
}

/** What stands for a corpus in a link that cannot hold it: how to read it, and how to know it. */
async function standIn(own: CorpusSource, { addresses = {} }: Wishes) {
  const digest = await digestOf(own);
  const [name, url] = [corpusName(own), addresses[digest]?.trim() ?? ""];
  const { kind, ...reading } = own.kind === "files" ? readingOf(own) : { kind: own.kind };
  const asTyped = kind !== "files" && { records: "raw" as const, words: kind === "words" };
  const reference: CorpusAtAddress = { kind: "url", url, name, digest, ...reading, ...asTyped };
  const lacks: LeftOut = { name, kind: "corpus", corpus: { own, reference } };
  return { reference, lacks, named: url ? "the address of its corpus" : "no corpus" };
}

const readingOf = ({ files, digest: _, ...reading }: CorpusSource & { kind: "files" }) => ({
  ...reading,
  encoding: files.find(({ encoding }) => encoding)?.encoding,
});

function tokenizerItem(
  { tokenizer: source, merges }: UserWork,
  wishes: Wishes,
  withCorpus: boolean,
) {
  const recipe = recipeOf(source);
  const ways = waysToSend(source, withCorpus)
    .filter((tokenizer) => !(withCorpus && recipe && isOwnCorpus(recipe) && !recipeOf(tokenizer)))
    .map((tokenizer) => ({
      fields: { tokenizer, merges },
      phrase: `The tokenizer ${describeTokenizer(tokenizer)}`,
    }));
  const moreWays = async () => {
    if (!recipe || !isOwnCorpus(recipe)) return [];
    const { reference, lacks, named } = await standIn(recipe.corpus, wishes);
    const name = tokenizerName(source);
    const short: Recipe = { ...recipe, name, corpus: reference, change: toSend(recipe.change) };
    const way = (tokenizer: TokenizerSource, what: string) => ({
      fields: { tokenizer, merges },
      phrase: `${what} “${name}”, with ${named}`,
      lacks,
    });
    const asFile =
      source.kind === "files" && !reference.url
        ? [way({ ...source, recipe: short }, "The file and the settings of the tokenizer")]
        : [];
    return [...asFile, way(short, "The settings of the tokenizer")];
  };
  return { name: "The tokenizer", kind: "tokenizer", ways, moreWays } satisfies Item;
}

function panelItem(work: UserWork, wishes: Wishes): Item {
  const [{ corpus, form }, change] = [work, toSend(draftOf(work).change)];
  const phrase = `The training panel's corpus “${corpusName(corpus)}” and its settings`;
  const moreWays = async () => {
    const { reference, lacks, named } = await standIn(corpus, wishes);
    const phrase = `The training panel's settings, with ${named}`;
    return [{ fields: { corpus: reference, form, change }, phrase, lacks }];
  };
  return { ...item("The training panel", { corpus, form, change }, phrase), moreWays };
}

/** If they do not all fit, the longest stay out. */
function otherTextsItem(all: CorpusSource[]): Item {
  const length = (source: CorpusSource) =>
    "text" in source ? source.text.length : "files" in source ? totalSize(source.files) : 0;
  const name = (source: CorpusSource) =>
    "text" in source ? `text ${all.indexOf(source) + 2}` : `“${corpusName(source)}”`;
  const names = (sources: CorpusSource[]) => sources.map(name).join(", ");
  const longestFirst = [...all].sort((one, other) => length(other) - length(one));
  const ways = all.map((_, count) => {
    const out = longestFirst.slice(0, count);
    const otherTexts = all.filter((source) => !out.includes(source));
    const lacks = count ? { name: `In Compare, ${names(out)}` } : undefined;
    return { fields: { otherTexts }, phrase: `For Compare: ${names(otherTexts)}`, lacks };
  });
  return { name: `In Compare, ${names(all)}`, ways };
}

/** In the order in which they get room. */
function itemsOf(work: UserWork, wishes: Wishes): Item[] {
  const { text, ids } = work;
  const linked = linkedBy(wishes.views);
  const ticked = ticksFor(work, wishes).flatMap(({ label, isTicked }) => (isTicked ? label : []));
  const hasPanel = ticked.includes(PANEL) || needsPanel(work, wishes);
  // A panel that holds the tokenizer's own training travels as that tokenizer's recipe.
  const isPanelInUse = isSameRecipe(draftOf(work), recipeOf(work.tokenizer));
  const recent = work.recent.map((rival) => waysToSend(rival, false)[0]);
  const items: Item[] = [];
  if (linked.has("text")) {
    items.push(item("The text", { text }, `The text (${counted([...text].length, "character")})`));
  }
  const withCorpus = needsTraining(wishes.views) || (hasPanel && isPanelInUse);
  items.push(tokenizerItem(work, wishes, withCorpus));
  if (hasPanel && !isPanelInUse) items.push(panelItem(work, wishes));
  if (linked.has("ids") && work.input === "ids" && ids !== null) {
    items.push(item("The ids to decode", { ids }));
  }
  if (linked.has("recent") && recent.length) {
    const phrase = `For Compare: ${recent.map(describeTokenizer).join("; ")}`;
    items.push(item("Your own tokenizers in Compare", { recent }, phrase));
  }
  if (linked.has("otherTexts") && work.otherTexts.length) {
    items.push(otherTextsItem(work.otherTexts));
  }
  return [...items, ...itemsOfViews(work, wishes.views, ticked)];
}

const HAVE_OWN_ITEMS: (keyof UserWork)[] = ["text", "corpus", "ids", "recent", "otherTexts"];

function itemsOfViews(work: UserWork, views: View[], ticked: string[]): Item[] {
  const entries = views.map((view) => VIEW_ENTRIES[view]);
  const settings = entries.map(({ name, linked }) => {
    const names = linked.filter((field) => !HAVE_OWN_ITEMS.includes(field));
    return item(`What you set in ${name}`, pick(work, names));
  });
  const optional = entries
    .flatMap((entry) => entry.optional ?? [])
    .filter(({ label }) => ticked.includes(label))
    .map(({ label, fields }) => item(label, pick(work, fields)));
  return [...settings, ...optional].filter(({ ways }) => !isDefault(ways[0].fields));
}

/** Packs as much as fits. What comes later never pushes out what came before. */
export async function contentsOf(work: UserWork, wishes: Wishes): Promise<Contents> {
  const view = wishes.views.includes(work.view) ? work.view : wishes.views[0];
  const isLesson = isLessonLink(work, wishes);
  let packed: Partial<UserWork> = isLesson ? {} : { view };
  // Or the example would stand in for a text that did not fit.
  if (!isLesson && linkedBy(wishes.views).has("text")) packed.text = "";
  const contents: Contents = { state: (await packState(packed)) ?? "", holds: [], leftOut: [] };
  const addFirst = async (ways: Way[] = []) => {
    for (const { fields, phrase, lacks } of ways) {
      const state = await packState({ ...packed, ...fields });
      if (!state) continue;
      [packed, contents.state] = [{ ...packed, ...fields }, state];
      if (lacks) contents.leftOut.push(lacks);
      contents.holds.push(phrase);
      return true;
    }
    return false;
  };
  const items = isLesson ? [lessonItem(work, wishes)] : itemsOf(work, wishes);
  for (const { kind, name, ways, moreWays } of items) {
    const fits = (await addFirst(ways)) || (await addFirst(await moreWays?.()));
    if (!fits) contents.leftOut.push({ kind, name });
  }
  return contents;
}

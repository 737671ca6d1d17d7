// Share links. All is in the fragment, which browsers never send to a server.
import {
  LABS,
  LINK_CHARACTERS,
  MOST_RIVALS,
  MOST_TEXTS,
  UNPACKED_LINK_BYTES,
} from "../python/declared";
import { site } from "../site";
import { courseNamed, withCourse } from "./courses";
import { draftOf, panelOf } from "./draft";
import { readUpTo } from "./files";
import { shownView } from "./presentation";
import {
  absentCorpus,
  type CorpusSource,
  corpusPreset,
  isSameRecipe,
  presetForm,
  recipeOf,
  type TokenizerSource,
  tokenizerName,
  tokenizerPreset,
} from "./sources";
import { detach } from "./stored/attachments";
import { asBytes, asCharacters, fromJson, toJson } from "./stored/json";
import { fromVersion1 } from "./stored/version1";
import { fromVersion2 } from "./stored/version2";
import { VIEW_ENTRIES, VIEWS, type View } from "./views";
import { DEFAULTS, type UserWork } from "./work";

const VERSION = 2;

export async function compress(linked: Partial<UserWork>): Promise<string> {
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
function isHopeless(linked: Partial<UserWork>): boolean {
  const large = [...detach(linked).attachments.values()];
  return large.reduce((total, { length }) => total + length, 0) > UNPACKED_LINK_BYTES / 16;
}

/** Undefined if it is too long for a link. linkContents.ts decides what `linked` holds. */
export async function packState(linked: Partial<UserWork>): Promise<string | undefined> {
  if (isHopeless(linked)) return undefined;
  const state = await compress(linked);
  return state.length <= LINK_CHARACTERS ? state : undefined;
}

export const stateParameters = (state: string) => ({ v: String(VERSION), state });

function unpackedWork(version: string | null, stored: unknown): UserWork {
  if (version !== "2") return fromVersion2(fromVersion1(stored));
  const work = fromVersion2(stored);
  // A link that has no panel of its own shows there how its tokenizer was trained.
  const recipe = Object.hasOwn(stored as object, "form") ? undefined : recipeOf(work.tokenizer);
  return recipe ? { ...work, ...panelOf(recipe) } : work;
}

/** The work that a fragment asks for. Its parameters override its packed state, or else `start`. */
export async function readLink(parameters: URLSearchParams, start = DEFAULTS): Promise<UserWork> {
  const version = parameters.get("v");
  if (version !== null && Number(version) > VERSION) {
    throw new Error("This link was made by a newer playground. Open it on the site that made it.");
  }
  checkHandWritten(parameters);
  try {
    const state = parameters.get("state");
    const lesson = parameters.get("lesson");
    if (version !== null && !state) throw new Error("incomplete");
    const base = state ? unpackedWork(version, await expand(state)) : start;
    const work = withParameters({ ...base, lesson: lesson || base.lesson }, parameters);
    if (fillsAbsent(base, parameters)) return withAbsentAt(work, base, parameters);
    return isAboutThePanel(work, parameters) ? withPanelTrained(work, parameters) : work;
  } catch {
    throw new Error(
      "This link is damaged, perhaps cut short in copying, so the page opened as usual. " +
        "Ask for the link again.",
    );
  }
}

const fillsAbsent = ({ corpus, tokenizer }: UserWork, parameters: URLSearchParams) =>
  isAddress(parameters.get("corpus") ?? "") &&
  [corpus, recipeOf(tokenizer)?.corpus].some(absentCorpus);

/** `corpus=URL` beside a state that lacks its corpus: the author's settings are for that file. */
function withAbsentAt(work: UserWork, base: UserWork, parameters: URLSearchParams): UserWork {
  const at = (corpus: CorpusSource) =>
    absentCorpus(corpus) ? { ...corpus, url: parameters.get("corpus") ?? "" } : corpus;
  const recipe = recipeOf(work.tokenizer);
  const tokenizer =
    recipe && absentCorpus(recipe.corpus)
      ? { ...recipe, name: tokenizerName(work.tokenizer), corpus: at(recipe.corpus) }
      : work.tokenizer;
  return { ...work, tokenizer, corpus: at(base.corpus) };
}

/** Mail programs and course sites may escape the `&` and `=` between a link's parameters. */
export function unescaped(fragment: string): string {
  const isEncoded = !fragment.includes("=") && /%(25)*3D/i.test(fragment);
  try {
    return isEncoded ? unescaped(decodeURIComponent(fragment)) : fragment.replaceAll("&amp;", "&");
  } catch {
    return fragment;
  }
}

function refuse(what: string, advice: string): never {
  throw new Error(`The link has ${what}, so the page opened as usual. ${advice}`);
}

function checkHandWritten(parameters: URLSearchParams): void {
  const known: Record<string, readonly string[]> = {
    view: VIEWS,
    lab: LABS,
    like: site.courses.map(({ id }) => id),
  };
  for (const name of ["view", "lab", "like", "step", "merges"]) {
    const value = parameters.get(name);
    if (value === null || (known[name]?.includes(value) ?? /^\d{1,9}$/.test(value))) continue;
    const wanted = known[name] ? `one of ${known[name].join(", ")}` : "a whole number";
    refuse(`${name}=${value}`, `Use ${wanted}.`);
  }

  if ([...parameters.keys()].some((name) => name.includes("="))) {
    refuse("%3D in place of =", "Ask for the link again.");
  }
  const rivals = rivalsNamed(parameters);
  const unknown = rivals.find((id) => !tokenizerPreset(id));
  const ids = site.tokenizers.map(({ id }) => id).join(", ");
  if (unknown) refuse(`the rival ${unknown}`, `Use some of ${ids}.`);
  if (rivals.length > MOST_RIVALS) refuse("too many rivals", `Name at most ${MOST_RIVALS}.`);
  if ((otherTextsNamed(parameters)?.length ?? 0) >= MOST_TEXTS) {
    refuse("too many texts", `Compare takes at most ${MOST_TEXTS}.`);
  }
}

export const isAddress = (name: string) => /[./]/.test(name);

function corpusNamed(name: string, parameters: URLSearchParams): CorpusSource {
  const records = parameters.get("raw") === "1" ? "raw" : parameters.getAll("field");
  const id = corpusPreset(name)?.id;
  return !id && isAddress(name)
    ? { kind: "url", url: name, records }
    : { kind: "preset", id: id ?? name };
}

function tokenizerNamed(name: string, split?: string): TokenizerSource {
  if (name.startsWith("hf:")) return { kind: "hub", model: name.slice("hf:".length) };
  const preset = tokenizerPreset(name);
  if (preset) return { kind: "preset", id: preset.id, split: preset.asksSplit ? split : undefined };
  return isAddress(name) ? { kind: "url", url: name, split } : { kind: "preset", id: name };
}

const listed = (parameters: URLSearchParams, name: string) =>
  parameters
    .get(name)
    ?.split(",")
    .map((item) => item.trim())
    .filter(Boolean) ?? [];

const rivalsNamed = (parameters: URLSearchParams) =>
  listed(parameters, "rivals").map((name) => tokenizerPreset(name)?.id ?? name);

/** `text2`, `text3` and so on, then the corpora and addresses in `texts`. */
function otherTextsNamed(parameters: URLSearchParams): CorpusSource[] | undefined {
  const typed = [...parameters]
    .filter(([name]) => /^text\d+$/.test(name))
    .sort(([one], [other]) => one.localeCompare(other, "en", { numeric: true }))
    .map(([, text]): CorpusSource => ({ kind: "text", text }));
  if (!typed.length && !parameters.has("texts")) return undefined;
  return [...typed, ...listed(parameters, "texts").map((name) => corpusNamed(name, parameters))];
}

export function withParameters(base: UserWork, parameters: URLSearchParams): UserWork {
  const given = (name: string) => parameters.get(name) ?? undefined;
  const [tokenizer, like] = [given("tokenizer"), given("like")];
  const corpusName = given("corpus") ?? courseNamed(like ?? "")?.example;
  const corpus = corpusName ? corpusNamed(corpusName, parameters) : base.corpus;
  const brought = { ...base.form, ...presetForm(corpusName ?? "", like) };
  const form = like && brought.like !== like ? withCourse(brought, like) : brought;
  const unnamed: TokenizerSource = like ? { kind: "recipe", corpus, form } : base.tokenizer;
  const number = (name: string) => (given(name) ? Number(given(name)) : undefined);
  return {
    ...base,
    text: given("text") ?? base.text,
    view: (given("view") as View) ?? (given("lab") ? "lab" : base.view),
    language: given("language") ?? base.language,
    languageTokenizer: given("in") ?? base.languageTokenizer,
    lab: given("lab") ?? base.lab,
    labStage: given("stage") ?? base.labStage,
    step: number("step") ?? base.step,
    merges: number("merges") ?? base.merges,
    rivals: parameters.has("rivals") ? rivalsNamed(parameters) : base.rivals,
    otherTexts: otherTextsNamed(parameters) ?? base.otherTexts,
    form,
    corpus,
    countsPanelCorpus: base.countsPanelCorpus || parameters.has("corpus"),
    tokenizer: tokenizer ? tokenizerNamed(tokenizer, given("split")) : unnamed,
  };
}

/**
 * Steps and Homework used to show the panel's training, whichever tokenizer was in use. A link to
 * them means that still, unless it is of version 2, or is as bare as `view=steps&tokenizer=gpt2`.
 */
function isAboutThePanel(work: UserWork, parameters: URLSearchParams): boolean {
  const view = shownView(work.view, parameters);
  if (!VIEW_ENTRIES[view].showsTraining) return false;
  if (parameters.has("corpus")) return true;
  if (parameters.has("state")) return parameters.get("v") !== "2";
  return view !== "steps" || parameters.has("step") || parameters.has("merges");
}

/** Puts the panel's tokenizer in use, with the slider out of the way of what the link showed. */
function withPanelTrained(work: UserWork, parameters: URLSearchParams): UserWork {
  const { tokenizer, step } = work;
  const isInTheWay = shownView(work.view, parameters) !== "steps" || (work.merges ?? 0) <= step;
  const recipe = draftOf(work);
  if (isSameRecipe(recipe, recipeOf(tokenizer)))
    return isInTheWay ? { ...work, merges: null } : work;
  // A locked page keeps the link's tokenizer for its other views: see tokenizer.ts.
  if (parameters.get("lock") === "1") return work;
  const recent = tokenizer.kind === "preset" ? work.recent : [tokenizer, ...work.recent];
  return { ...work, tokenizer: recipe, recent, merges: null, treeToken: null };
}

export const addressWith = (fragment: string) => `${location.href.split("#")[0]}#${fragment}`;

export const linkTo = (parameters: Record<string, string>) =>
  addressWith(String(new URLSearchParams(parameters)));

// Between a step's `page` block, which Python has checked, and the work in hand.
import { LESSON_FIELDS } from "../../python/declared";
import type { Form, Setup } from "../../python/messages";
import { withCourse } from "../courses";
import { readLink, stateParameters, withParameters } from "../link";
import { type CorpusSource, isEqual, MOBY_DICK, recipeOf } from "../sources";
import { DEFAULTS, type UserWork } from "../work";

type Settings = Setup["settings"];

const TRAINING = ["corpus", "corpus-text", "word-counts", "like", "vocab-size", "train-merges"];

/** The settings that are one field each, and that links do not have. */
const FIELDS = {
  special: "special",
  template: "template",
  ids: "ids",
  predict: "predict",
  "show-code": "showCode",
  beside: "otherCourse",
  search: "search",
  language: "language",
  price: "price",
  width: "width",
  order: "order",
  token: "treeToken",
  "generation-prompt": "chatPrompt",
  "chat-format": "chatFormat",
} as const satisfies Record<string, keyof UserWork>;

function fieldValue(field: keyof UserWork, written: string): unknown {
  if (typeof DEFAULTS[field] === "boolean") return written === "yes";
  return field === "treeToken" ? Number(written) : written;
}

function given<Field>(table: Record<string, Field>, settings: Settings): [Field, string][] {
  return Object.entries(table).flatMap(([name, field]) => {
    const written = settings[name];
    return written === undefined ? [] : [[field, written]];
  });
}

function typedCorpus(settings: Settings): CorpusSource | undefined {
  const [text, words] = [settings["corpus-text"], settings["word-counts"]];
  if (text !== undefined) return { kind: "text", text };
  return words === undefined ? undefined : { kind: "words", text: words };
}

function formChanges(settings: Settings): Partial<Form> {
  const [size, merges] = [settings["vocab-size"], settings["train-merges"]];
  return {
    ...Object.fromEntries(given(LESSON_FIELDS, settings)),
    ...(settings.pattern !== undefined && { split: "custom" }),
    ...(size && { sizeUnit: "tokens", vocabSize: size }),
    ...(merges && { sizeUnit: "merges", vocabSize: merges }),
  };
}

/** A name that is an address is relative to the lesson's own `address`. */
export const relativeTo = (address: string | undefined, name: string) =>
  address && /^(?!hf:).*[./]/.test(name) ? new URL(name, address).href : name;

function withSetup(base: UserWork, { settings, chat }: Setup, address?: string): UserWork {
  const parameters = new URLSearchParams(settings as Record<string, string>);
  const resolved = (name: string) => relativeTo(address, name);
  for (const name of ["tokenizer", "corpus", "texts"]) {
    const names = name === "texts" ? settings[name]?.split(",") : [settings[name] ?? ""];
    if (settings[name] && names) parameters.set(name, names.map(resolved).join());
  }
  const typed = typedCorpus(settings);
  // Or the course's example would bring its own size.
  if (typed) parameters.delete("like");
  const page = withParameters(base, parameters);
  if (typed) page.corpus = typed;
  if (typed && settings.like) page.form = withCourse(page.form, settings.like);
  page.countsPanelCorpus ||= !!typed;
  if (
    !settings.tokenizer &&
    [...TRAINING, ...Object.keys(LESSON_FIELDS)].some((name) => name in settings)
  ) {
    page.form = { ...page.form, ...formChanges(settings) };
    page.tokenizer = { kind: "recipe", corpus: page.corpus, form: page.form };
  }
  if ("ids" in settings) page.input = "ids";
  if (chat.length) page.chat = chat.map(([role, content]) => ({ role, content }));
  const fields = given(FIELDS, settings).map(([field, text]) => [field, fieldValue(field, text)]);
  return { ...page, ...Object.fromEntries(fields) };
}

/** `address` is that of the lesson, to which the addresses in it are relative. */
export async function pageOf(setup: Setup, address?: string): Promise<UserWork> {
  const { state } = setup.settings;
  const base = state ? await readLink(new URLSearchParams(stateParameters(state))) : DEFAULTS;
  return withSetup(base, setup, address);
}

function corpusSettings(corpus: CorpusSource): Settings {
  if (corpus.kind === "files") return {};
  if ("text" in corpus)
    return { [corpus.kind === "text" ? "corpus-text" : "word-counts"]: corpus.text };
  return { corpus: corpus.kind === "preset" ? corpus.id : corpus.url };
}

function formSettings(form: Form): Settings {
  const unused = form.split === "custom" ? "split" : "pattern";
  const options = Object.entries(LESSON_FIELDS).filter(([name]) => name !== unused);
  return {
    [form.sizeUnit === "merges" ? "train-merges" : "vocab-size"]: form.vocabSize,
    ...Object.fromEntries(options.map(([name, field]) => [name, form[field]])),
  };
}

function tokenizerSettings({ tokenizer }: UserWork): Settings {
  const hub = tokenizer.kind === "files" ? tokenizer.hub : undefined;
  if (tokenizer.kind === "hub" || hub) {
    return { tokenizer: `hf:${tokenizer.kind === "hub" ? tokenizer.model : hub}` };
  }
  if (tokenizer.kind !== "preset" && tokenizer.kind !== "url") return {};
  const name = tokenizer.kind === "preset" ? tokenizer.id : tokenizer.url;
  return { tokenizer: name, ...(tokenizer.split && { split: tokenizer.split }) };
}

function textSettings({ text, otherTexts }: UserWork): Settings {
  const typed = otherTexts.flatMap((source) => (source.kind === "text" ? [source.text] : []));
  const named = otherTexts.flatMap((source) => corpusSettings(source).corpus ?? []);
  const numbered = typed.map((other, index) => [`text${index + 2}`, other]);
  return { text, ...Object.fromEntries(numbered), texts: named.join() };
}

/** Every setting of `page`, which is what formulas see. */
export function wholeSetup(page: UserWork): Setup {
  const recipe = recipeOf(page.tokenizer);
  const shown = { ...page, ids: page.input === "ids" ? page.ids : null };
  const fields = Object.entries(FIELDS).flatMap(([name, field]) => {
    const value = shown[field];
    if (typeof value === "boolean") return [[name, value ? "yes" : "no"]];
    return value === null ? [] : [[name, String(value)]];
  });
  const settings = {
    view: page.view,
    ...(recipe && { ...corpusSettings(recipe.corpus), like: recipe.form.like }),
    ...(recipe && formSettings(recipe.form)),
    ...tokenizerSettings(page),
    ...textSettings(page),
    ...(page.merges !== null && { merges: String(page.merges) }),
    step: String(page.step),
    rivals: page.rivals.join(),
    lab: page.lab,
    stage: page.labStage,
    ...Object.fromEntries(fields),
  };
  return { settings, chat: page.chat.map(({ role, content }) => [role, content]) };
}

/** The settings of `page` that differ from those of `other`. */
export function changedSettings(page: UserWork, other: UserWork): Settings {
  const before = wholeSetup(other).settings;
  const now = Object.entries(wholeSetup(page).settings);
  return Object.fromEntries(now.filter(([name, value]) => value !== before[name]));
}

const countedCorpus = ({ tokenizer, corpus, countsPanelCorpus }: UserWork) =>
  countsPanelCorpus ? corpus : (recipeOf(tokenizer)?.corpus ?? corpus);

/** The shortest block that gives `page`. Undefined if it has what no setting names, as a file. */
export function shortSetup(page: UserWork): Setup | undefined {
  const recipe = isEqual(page.tokenizer, MOBY_DICK) ? undefined : recipeOf(page.tokenizer);
  const countsOther = !isEqual(countedCorpus(page), MOBY_DICK);
  const brings: Settings = recipe
    ? { ...corpusSettings(recipe.corpus), ...(recipe.form.like && { like: recipe.form.like }) }
    : { ...tokenizerSettings(page), ...(countsOther && corpusSettings(page.corpus)) };
  const chat = isEqual(page.chat, DEFAULTS.chat) ? [] : wholeSetup(page).chat;
  const base = withSetup(DEFAULTS, { settings: brings, chat });
  const settings = { view: page.view, ...brings, ...changedSettings(page, base) };
  const essence = (of: UserWork) => {
    const trainedOn = recipeOf(of.tokenizer)?.corpus;
    return [wholeSetup(of), trainedOn, countedCorpus(of), of.otherTexts, of.chat];
  };
  const hasNoSetting = recipe && (recipe.change || Number(recipe.form.holdBack));
  const isNamed = (recipe || brings.tokenizer) && !hasNoSetting && !page.recent.length;
  const setup = { settings, chat };
  return isNamed && isEqual(essence(withSetup(DEFAULTS, setup)), essence(page)) ? setup : undefined;
}

// The work in hand: everything that the user has typed or chosen, a signal a field.
//
// Each field has its stored form and its default. Stored work that lacks a field gets the default,
// so a new one can join. It is saved from then on, but goes in a link only if a view lists it in
// bpe/views.py. To change or remove a field after a release, write version 3 and a migration.

import { batch, type Signal, signal } from "@preact/signals";
import * as v from "valibot";
import { CHAT_MESSAGES, DEFAULT_FORM, MOST_RIVALS, MOST_TEXTS } from "../python/declared";
import type { Form } from "../python/messages";
import { site } from "../site";

import {
  Change,
  CorpusSource,
  Files,
  MOBY_DICK,
  presetId,
  Recipe,
  StoredForm,
  TokenizerSource,
  tokenizerPreset,
} from "./sources";
import { VIEWS } from "./views";

const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));

const Rivals = v.pipe(v.array(presetId(tokenizerPreset)), v.maxLength(MOST_RIVALS));

const ChatMessage = v.object({
  role: v.string(),
  content: v.string(),
  channel: v.optional(v.string()),
  name: v.optional(v.string()),
});

export const LabResults = v.record(
  v.string(),
  v.picklist(["pass", "fail", "other tie rule", "not written"]),
);

/** What the user made. A change to any of it is an edit. */
const Content = v.object({
  text: v.optional(v.string(), site.example.text),
  /** Typed into Decode ids. Null until then, and the box shows the ids of the text. */
  ids: v.nullish(v.string(), null),
  special: v.optional(v.picklist(["allow", "text", "raise"]), "allow"),
  template: v.optional(v.boolean(), false),
  /** The tokenizer in use. */
  tokenizer: v.optional(TokenizerSource, MOBY_DICK),
  /** How many of its merges are in use. Null for all. */
  merges: v.nullish(count, null),
  /** The tokenizers that were trained or opened, the latest first. */
  recent: v.optional(v.array(TokenizerSource), []),
  /** With `form`, the training panel: a draft, unless the tokenizer in use was trained so. */
  corpus: v.optional(CorpusSource, MOBY_DICK),
  form: v.optional(StoredForm, DEFAULT_FORM),
  /** The panel extends or prunes a tokenizer, and does not train a new one. */
  change: v.nullish(Change, null),
  /** The user's other corpora, each with the settings that it had, the latest first. */
  otherCorpora: v.optional(v.array(Recipe), []),
  /** A training that was started and has not ended. */
  unfinished: v.nullish(Recipe, null),
  chat: v.optional(v.pipe(v.array(ChatMessage), v.maxLength(CHAT_MESSAGES)), [
    { role: "system", content: "You are a helpful assistant." },
    { role: "user", content: "How many tokens does this chat cost?" },
  ]),
  chatPrompt: v.optional(v.boolean(), true),
  /** Null for the best that the tokenizer has. */
  chatFormat: v.nullish(v.picklist(["template", "harmony", "chatml"]), null),
  price: v.optional(v.string(), "2.50"),
  width: v.optional(v.string(), "768"),
  rivals: v.optional(Rivals, ["gpt2", "cl100k"]),
  /** What Compare shows beside `text`. */
  otherTexts: v.optional(v.pipe(v.array(CorpusSource), v.maxLength(MOST_TEXTS - 1)), []),
  /** Whether those translate `text`. */
  isParallel: v.optional(v.boolean(), false),
  homework: v.optional(v.string(), ""),
  /** If there are any, they are checked in place of `homework`. */
  homeworkFiles: v.optional(Files, []),
  /** By lab: an embed's code, or the code that a link brought. code.ts keeps all other code. */
  labCode: v.optional(v.record(v.string(), v.string()), {}),
  /** How each stage did in the last run of that code, by ids such as "scratch/merge". */
  labResults: v.optional(LabResults, {}),
  /** The id or the address of the lesson, or any name if `lessonSource` holds its text. */
  lesson: v.nullish(v.string(), null),
  lessonSource: v.nullish(v.string(), null),
  /** From 0. Null until the lesson has been read, and has set the page up. */
  lessonStep: v.optional(v.nullable(count), 0),
  /** The step at which the lesson opens. */
  lessonEntry: v.optional(count, 0),
  /** The text in the lesson editor. */
  lessonDraft: v.optional(v.string(), ""),
});

/** Where the user is looking. A reload keeps it, but a change to it is not an edit. */
const Position = v.object({
  view: v.optional(v.picklist(VIEWS), "encode"),
  input: v.optional(v.picklist(["text", "ids"]), "text"),
  step: v.optional(count, 0),
  predict: v.optional(v.boolean(), false),
  showCode: v.optional(v.boolean(), false),
  /** The course that Steps shows beside the tokenizer in use. Empty for none. */
  otherCourse: v.optional(v.string(), ""),
  search: v.optional(v.string(), ""),
  order: v.optional(v.picklist(["id", "length", "frequency"]), "id"),
  treeToken: v.nullish(count, null),
  /** Whether tokens are counted in the panel's corpus, and not in the tokenizer's own. */
  countsPanelCorpus: v.optional(v.boolean(), false),
  /** The code or tag of a translation, and the key of a tokenizer. Empty for the view's own choice. */
  language: v.optional(v.string(), ""),
  languageTokenizer: v.optional(v.string(), ""),
  lab: v.optional(v.string(), "scratch"),
  /** Empty for the first. */
  labStage: v.optional(v.string(), ""),
  /** Whether the lesson editor is open. */
  isWriting: v.optional(v.boolean(), false),
});

export type Content = v.InferOutput<typeof Content>;
type Position = v.InferOutput<typeof Position>;
export type UserWork = Content & Position;

const defaultsOf = <Schema extends v.GenericSchema>(schema: Schema) =>
  v.getDefaults(schema) as v.InferOutput<Schema>;
const [CONTENT, POSITION] = [defaultsOf(Content), defaultsOf(Position)];
export const DEFAULTS: UserWork = { ...CONTENT, ...POSITION };

// Partial, since valibot would copy the defaults, and Python holds a corpus for each object.
export const StoredPosition = v.partial(Position);
export const StoredWork = v.partial(v.object({ ...Content.entries, ...Position.entries }));

export const work = Object.fromEntries(
  Object.entries(DEFAULTS).map(([name, value]) => [name, signal(value)]),
) as { [Name in keyof UserWork]: Signal<UserWork[Name]> };

const fieldsOf = (part: Partial<UserWork>) => Object.keys(part) as (keyof UserWork)[];

const read = <Part extends Partial<UserWork>>(part: Part) =>
  Object.fromEntries(fieldsOf(part).map((name) => [name, work[name].value])) as Part;

export const readContent = () => read(CONTENT);
export const readPosition = () => read(POSITION);
export const readWork = () => read(DEFAULTS);

export function writeWork(values: Partial<UserWork>): void {
  batch(() => {
    for (const name of fieldsOf(values)) (work[name] as Signal<unknown>).value = values[name];
  });
}

export function editForm(changes: Partial<Form>): void {
  work.form.value = { ...work.form.peek(), ...changes };
}

/** Does nothing while the panel trains a new tokenizer. */
export function editChange(edits: Partial<Change>): void {
  const change = work.change.peek();
  work.change.value = change && { ...change, ...edits };
}

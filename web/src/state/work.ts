// The work in hand: everything that the user has typed or chosen, a signal a field.
//
// To add a field, add it to Content or Position below. The compiler then asks for its stored form
// in stored/version2.ts. It is saved from then on, but goes in a link only if a view lists
// it in bpe/views.py.

import { batch, type Signal, signal } from "@preact/signals";
import { DEFAULT_FORM } from "../python/declared";
import type { ChatMessage, ChatTokens, Form, NamedBytes, StageResult } from "../python/messages";
import { site } from "../site";
import {
  type Change,
  type CorpusSource,
  MOBY_DICK,
  type Recipe,
  type TokenizerSource,
} from "./sources";
import type { View } from "./views";

/** What the user made. A change to any of it is an edit. */
const CONTENT = {
  text: site.example.text,
  /** Typed into Decode ids. Null until then, and the box shows the ids of the text. */
  ids: null as string | null,
  special: "allow" as "allow" | "text" | "raise",
  template: false,
  /** The tokenizer in use. */
  tokenizer: MOBY_DICK as TokenizerSource,
  /** How many of its merges are in use. Null for all. */
  merges: null as number | null,
  /** The tokenizers that were trained or opened, the latest first. */
  recent: [] as TokenizerSource[],
  /** With `form`, the training panel: a draft, unless the tokenizer in use was trained so. */
  corpus: MOBY_DICK as CorpusSource,
  form: DEFAULT_FORM as Form,
  /** The panel extends or prunes a tokenizer, and does not train a new one. */
  change: null as Change | null,
  /** The user's other corpora, each with the settings that it had, the latest first. */
  otherCorpora: [] as Recipe[],
  /** A training that was started and has not ended. */
  unfinished: null as Recipe | null,
  chat: [
    { role: "system", content: "You are a helpful assistant." },
    { role: "user", content: "How many tokens does this chat cost?" },
  ] as ChatMessage[],
  chatPrompt: true,
  /** Null for the best that the tokenizer has. */
  chatFormat: null as ChatTokens["format"] | null,
  price: "2.50",
  width: "768",
  rivals: ["gpt2", "cl100k"],
  /** What Compare shows beside `text`. */
  otherTexts: [] as CorpusSource[],
  /** Whether those translate `text`. */
  isParallel: false,
  homework: "",
  /** If there are any, they are checked in place of `homework`. */
  homeworkFiles: [] as NamedBytes[],
  /** By lab: an embed's code, or the code that a link brought. code.ts keeps all other code. */
  labCode: {} as Record<string, string>,
  /** How each stage did in the last run of that code, by ids such as "scratch/merge". */
  labResults: {} as Record<string, StageResult["status"]>,
  /** The id or the address of the lesson, or any name if `lessonSource` holds its text. */
  lesson: null as string | null,
  lessonSource: null as string | null,
  /** From 0. Null until the lesson has been read, and has set the page up. */
  lessonStep: 0 as number | null,
  /** The step at which the lesson opens. */
  lessonEntry: 0,
  /** The text in the lesson editor. */
  lessonDraft: "",
};

/** Where the user is looking. A reload keeps it, but a change to it is not an edit. */
const POSITION = {
  view: "encode" as View,
  input: "text" as "text" | "ids",
  step: 0,
  predict: false,
  showCode: false,
  /** The course that Steps shows beside the tokenizer in use. Empty for none. */
  otherCourse: "",
  search: "",
  order: "id" as "id" | "length" | "frequency",
  treeToken: null as number | null,
  /** Whether tokens are counted in the panel's corpus, and not in the tokenizer's own. */
  countsPanelCorpus: false,
  /** The code or tag of a translation, and the key of a tokenizer. Empty for the view's own choice. */
  language: "",
  languageTokenizer: "",
  lab: "scratch",
  /** Empty for the first. */
  labStage: "",
  /** Whether the lesson editor is open. */
  isWriting: false,
};

export type Content = typeof CONTENT;
export type Position = typeof POSITION;
export type UserWork = Content & Position;

export const DEFAULTS: UserWork = { ...CONTENT, ...POSITION };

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

// Version 2 of saved work and of share links. A field that is absent has its default, so a new
// field can join. To change or remove one after a release, write version 3 and a migration.

import * as v from "valibot";
import { CHAT_MESSAGES, DEFAULT_FORM, MOST_RIVALS, MOST_TEXTS } from "../../python/declared";
import type { Form } from "../../python/messages";
import { corpusPreset, type TokenizerSource, tokenizerPreset } from "../sources";
import { VIEWS } from "../views";
import { DEFAULTS, type Position, type UserWork } from "../work";

/** A schema for every field of `Shape`, so that none can be forgotten. */
type Fields<Shape> = { [Name in keyof Shape]-?: v.GenericSchema<unknown, Shape[Name]> };

const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));

const StoredForm = v.pipe(
  v.partial(v.object(v.entriesFromList(Object.keys(DEFAULT_FORM), v.string()))),
  v.transform((form): Form => ({ ...DEFAULT_FORM, ...form })),
);

const Files = v.array(
  v.object({
    name: v.string(),
    data: v.custom<Uint8Array<ArrayBuffer>>((data) => data instanceof Uint8Array),
    encoding: v.optional(v.string()),
  }),
);

/** An id that an earlier build of the site gave is read as today's. */
const presetId = (find: (id: string) => { id: string } | undefined) =>
  v.pipe(
    v.string(),
    v.transform((id) => find(id)?.id ?? id),
  );

const reading = {
  digest: v.optional(v.string()),
  records: v.optional(v.union([v.array(v.string()), v.literal("raw")])),
  field: v.optional(v.string()),
};

const Corpus = v.variant("kind", [
  v.object({ kind: v.literal("preset"), id: presetId(corpusPreset) }),
  v.object({ kind: v.picklist(["text", "words"]), text: v.string() }),
  v.object({
    kind: v.literal("files"),
    files: Files,
    exact: v.optional(v.boolean(), false),
    words: v.optional(v.boolean(), false),
    ...reading,
  }),
  v.object({
    kind: v.literal("url"),
    url: v.string(),
    name: v.optional(v.string()),
    encoding: v.optional(v.string()),
    exact: v.optional(v.boolean()),
    words: v.optional(v.boolean()),
    ...reading,
  }),
]);

const Change = v.object({
  base: v.lazy((): v.GenericSchema<unknown, TokenizerSource> => StoredTokenizer),
  action: v.picklist(["extend", "prune"]),
  size: v.string(),
  split: v.string(),
});

const Recipe = v.object({
  kind: v.literal("recipe"),
  name: v.optional(v.string()),
  corpus: Corpus,
  form: StoredForm,
  change: v.optional(Change),
});

export const StoredTokenizer = v.variant("kind", [
  v.object({
    kind: v.literal("preset"),
    id: presetId(tokenizerPreset),
    split: v.optional(v.string()),
  }),
  Recipe,
  v.object({ kind: v.literal("url"), url: v.string(), split: v.optional(v.string()) }),
  v.object({
    kind: v.literal("files"),
    name: v.string(),
    files: Files,
    split: v.optional(v.string()),
    recipe: v.optional(Recipe),
    hub: v.optional(v.string()),
  }),
  v.object({ kind: v.literal("hub"), model: v.string() }),
]);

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

const POSITION = {
  view: v.picklist(VIEWS),
  input: v.picklist(["text", "ids"]),
  step: count,
  predict: v.boolean(),
  showCode: v.boolean(),
  otherCourse: v.string(),
  search: v.string(),
  order: v.picklist(["id", "length", "frequency"]),
  treeToken: v.nullable(count),
  countsPanelCorpus: v.boolean(),
  language: v.string(),
  languageTokenizer: v.string(),
  lab: v.string(),
  labStage: v.string(),
  isWriting: v.boolean(),
} satisfies Fields<Position>;

const WORK = {
  text: v.string(),
  ids: v.nullable(v.string()),
  special: v.picklist(["allow", "text", "raise"]),
  template: v.boolean(),
  tokenizer: StoredTokenizer,
  merges: v.nullable(count),
  recent: v.array(StoredTokenizer),
  corpus: Corpus,
  form: StoredForm,
  change: v.nullable(Change),
  otherCorpora: v.array(Recipe),
  unfinished: v.nullable(Recipe),
  chat: v.pipe(v.array(ChatMessage), v.maxLength(CHAT_MESSAGES)),
  chatPrompt: v.boolean(),
  chatFormat: v.nullable(v.picklist(["template", "harmony", "chatml"])),
  price: v.string(),
  width: v.string(),
  rivals: v.pipe(v.array(presetId(tokenizerPreset)), v.maxLength(MOST_RIVALS)),
  otherTexts: v.pipe(v.array(Corpus), v.maxLength(MOST_TEXTS - 1)),
  isParallel: v.boolean(),
  homework: v.string(),
  homeworkFiles: Files,
  labCode: v.record(v.string(), v.string()),
  labResults: LabResults,
  lesson: v.nullable(v.string()),
  lessonSource: v.nullable(v.string()),
  lessonStep: v.nullable(count),
  lessonEntry: count,
  lessonDraft: v.string(),
  ...POSITION,
} satisfies Fields<UserWork>;

export const StoredPosition = v.partial(v.object(POSITION));
const StoredWork = v.partial(v.object(WORK));

export const fromVersion2 = (stored: unknown): UserWork => ({
  ...DEFAULTS,
  ...v.parse(StoredWork, stored),
});

/** What a list shows of a record, such as work, a tokenizer on the shelf, or answers. */
export const Label = v.object({
  id: v.string(),
  /** "blank" marks a place that was started over. "removed" was on the shelf. */
  kind: v.picklist(["work", "blank", "shelf", "removed", "progress", "code", "lesson"]),
  title: v.string(),
  details: v.optional(v.string(), ""),
  place: v.optional(v.string(), ""),
  /** The only tab that may write to it. */
  tab: v.optional(v.string(), ""),
  /** Changes with each edit, so two records with one revision are copies. */
  revision: v.optional(v.string(), ""),
  /** In milliseconds since 1970. Version 1 kept only an order, and has numbers of 0 and below. */
  editedAt: v.number(),
});

export type Label = v.InferOutput<typeof Label>;

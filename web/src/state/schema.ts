// The shape of saved work and of share links, version 1. Both outlive this release: add optional
// fields freely, but change or remove one only with a new version and a migration.
import * as v from "valibot";
import { site } from "../site";
import { VIEWS } from "../views/registry";

export const VERSION = 1;

const text = (fallback: string) => v.optional(v.string(), fallback);
const flag = v.optional(v.boolean(), false);
const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));

const Form = v.object({
  vocabSize: text("4096"),
  split: text("gpt4-marks"),
  pattern: text(""),
  tieBreak: text("first"),
  minCount: text("1"),
  specials: text("<|endoftext|>"),
});

const File = v.object({
  name: v.string(),
  data: v.custom<Uint8Array<ArrayBuffer>>((data) => data instanceof Uint8Array),
  encoding: v.optional(v.string()),
});

const PresetSource = v.object({ kind: v.literal("preset"), id: v.string() });

const CorpusSource = v.variant("kind", [
  PresetSource,
  v.object({ kind: v.picklist(["text", "words"]), text: v.string() }),
  v.object({ kind: v.literal("files"), files: v.array(File), exact: flag, words: flag }),
  v.object({ kind: v.literal("url"), url: v.string(), encoding: v.optional(v.string()) }),
]);

/** A tokenizer as the way to train it, which is far shorter than its file. */
const Recipe = v.object({
  kind: v.literal("recipe"),
  name: v.optional(v.string()),
  corpus: CorpusSource,
  form: Form,
});

const FileSource = v.variant("kind", [
  PresetSource,
  v.object({ kind: v.literal("url"), url: v.string(), split: v.optional(v.string()) }),
  v.object({
    kind: v.literal("files"),
    name: v.string(),
    files: v.array(File),
    split: v.optional(v.string()),
    recipe: v.optional(Recipe),
  }),
]);

const TokenizerSource = v.variant("kind", [FileSource, Recipe]);

export const MOST_RIVALS = 3;

const Work = v.object({
  text: text(site.example.text),
  ids: text(""),
  input: v.optional(v.picklist(["text", "ids"]), "text"),
  special: v.optional(v.picklist(["allow", "text", "raise"]), "allow"),
  template: flag,
  /** Null for all of them. */
  merges: v.optional(v.nullable(count), null),
  form: v.optional(Form, {}),
  view: v.optional(v.picklist(VIEWS), "encode"),
  step: v.optional(count, 0),
  predict: flag,
  showCode: flag,
  search: text(""),
  order: v.optional(v.picklist(["id", "length", "frequency"]), "id"),
  treeToken: v.optional(v.nullable(count), null),
  price: text("2.50"),
  width: text("768"),
  rivals: v.optional(v.pipe(v.array(v.string()), v.maxLength(MOST_RIVALS)), ["gpt2", "cl100k"]),
  homework: text(""),
  lesson: v.optional(v.nullable(v.string()), null),
});

const MOBY_DICK = { kind: "preset", id: "moby-dick" } as const;

export const Snapshot = v.object({
  work: v.optional(Work, {}),
  corpus: v.optional(CorpusSource, MOBY_DICK),
  tokenizer: v.optional(TokenizerSource, MOBY_DICK),
  recent: v.optional(v.array(FileSource), []),
});

export const Shelf = v.array(v.object({ name: v.string(), source: FileSource }));

/** Where work is saved, the latest first. */
export const Slots = v.array(v.object({ place: v.string(), tab: v.string() }));

export type Form = v.InferOutput<typeof Form>;
export type Work = v.InferOutput<typeof Work>;
export type CorpusSource = v.InferOutput<typeof CorpusSource>;
export type Recipe = v.InferOutput<typeof Recipe>;
export type FileSource = v.InferOutput<typeof FileSource>;
export type Slots = v.InferOutput<typeof Slots>;
export type TokenizerSource = v.InferOutput<typeof TokenizerSource>;
export type Snapshot = v.InferOutput<typeof Snapshot>;
export type Sketch = v.InferInput<typeof Snapshot>;
export type Shelf = v.InferOutput<typeof Shelf>;

/** Fills in whatever `sketch` leaves out. */
export const completed = (sketch: Sketch): Snapshot => v.parse(Snapshot, sketch);

export const DEFAULTS = completed({});

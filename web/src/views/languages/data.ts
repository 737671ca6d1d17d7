// What the build measured, in bpe/site/languages.py.
import { PAGE_CORPUS_BYTES } from "../../python/declared";
import type { PassageCost } from "../../python/messages";
import { downloadBuilt } from "../../state/files";
import { type Language, languageNamed } from "./names";

interface Translation {
  /** The first ten articles, one of those, and all the rest of the declaration. */
  passage: string;
  sample: string;
  rest: string;
  /** By the id of each catalogue tokenizer. */
  costs: Record<string, PassageCost>;
}

interface Index {
  languages: Language[];
  /** By tokenizer: the passage's length in each of `languages`, or null where it is not kept. */
  tokens: Record<string, (number | null)[]>;
  english: Translation;
}

export interface Found extends Index {
  language: Language;
  translation: Translation;
  /** What was asked for, if there is no such translation. */
  missing: string;
}

export const ENGLISH = "eng";
const EXAMPLE = "tam";

const files = new Map<string, unknown>();

async function read<Content>(name: string): Promise<Content> {
  if (!files.has(name)) {
    const { data } = await downloadBuilt(`languages/${name}`, PAGE_CORPUS_BYTES);
    files.set(name, JSON.parse(new TextDecoder().decode(data)));
  }
  return files.get(name) as Content;
}

/** English is the measure, so the reader's first other language says more. */
export async function find(wanted: string): Promise<Found> {
  const index = await read<Index>("index.json");
  const named = (name: string) => languageNamed(index.languages, name) ?? [];
  const others = [...navigator.languages, EXAMPLE].flatMap(named);
  const [language] = [named(wanted), others.filter(({ code }) => code !== ENGLISH)].flat();
  const translation = (await read<Record<string, Translation>>(language.file))[language.code];
  return { ...index, language, translation, missing: language === named(wanted) ? "" : wanted };
}

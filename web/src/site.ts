// What the build put in the page: see bpe/site/assembly.py.
import type { Encoded, Form, TokenizerInfo } from "./python/messages";

export interface Preset {
  id: string;
  name: string;
  url: string;
  bytes: number;
  course: boolean;
  /** Other ids that links and saved work may have for it. */
  aliases?: string[];
}

interface TokenizerPreset extends Preset {
  /** The rest of its files, such as the merges of a GPT-2 pair. */
  moreUrls?: string[];
  /** Whether its files store no split. */
  asksSplit?: boolean;
  vocabSize?: number;
  /** These three are the catalogue's, so a course's own tokenizer lacks them. */
  family?: string;
  kind?: string;
  licence?: string;
}

interface CorpusPreset extends Preset {
  about: string;
  kind: "text" | "words";
  /** A course's example has `like`, and then only the settings that differ from the course's. */
  settings?: { vocabSize: number } & Partial<Omit<Form, "vocabSize">>;
}

interface Course {
  id: string;
  title: string;
  summary: string;
  /** The id of a corpus. */
  example: string;
  form: Partial<Form>;
}

interface Site {
  /** Changes whenever any of the site's files does. */
  build: string;
  version: string;
  wheel: string;
  tokenizers: TokenizerPreset[];
  corpora: CorpusPreset[];
  courses: Course[];
  /** The model hub's address. */
  hub: string;
  example: { text: string; tokenizer: TokenizerInfo; encoded: Encoded };
}

export const site: Site = JSON.parse(document.getElementById("site")?.textContent ?? "");
// JSON has no typed arrays.
const { encoded } = site.example;
for (const name of ["ids", "edges"] as const) encoded[name] = Uint32Array.from(encoded[name]);
for (const name of ["colours", "rightToLeft"] as const) {
  encoded[name] = Uint8Array.from(encoded[name]);
}

export const siteAddress = (path: string) => new URL(path, import.meta.url).href;

export const isFramed = window.parent !== window;

/** The page as the Embed dialog shows it. */
export const PREVIEW_ADDRESS = siteAddress("index.html?preview");
export const isPreview = location.search === "?preview";

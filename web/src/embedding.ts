// What an embedded playground and its host page share. docs/embedding.md is the contract.

export interface Tokens {
  text: string;
  ids: number[];
  tokenizer: string;
}

export interface LessonAnswer {
  step: number;
  title: string;
  kind: "choice" | "number" | "merge" | "task" | "lab" | "text";
  status: "right" | "wrong" | "written" | "unanswered";
  answer: string;
  tries: number;
  sawAnswer: boolean;
}

export interface LessonProgress {
  lesson: string;
  title: string;
  step: number;
  steps: number;
  right: number;
  questions: number;
  /** An assignment's, or else one for each question that is marked. */
  points: number;
  outOf: number;
  answers: LessonAnswer[];
}

/** The host may number a text. The tokens that follow it then carry that number. */
interface Numbered {
  request?: number;
}

/** What a host kept of an earlier `LessonProgress`. */
export interface Resumed {
  step: number;
  answers: Omit<LessonAnswer, "title" | "kind">[];
  /** By lab, as in `bpe:code`. Only our SCORM package keeps it. */
  code?: Record<string, string>;
}

export type ToFrame =
  | ({ type: "bpe:resume" } & Resumed)
  | ({ type: "bpe:set-text"; text: string } & Numbered)
  | { type: "bpe:set-theme"; theme: string | null };

export type FromFrame =
  | { type: "bpe:ready" }
  | { type: "bpe:height"; height: number }
  | { type: "bpe:code"; code: Record<string, string> }
  | ({ type: "bpe:progress" } & LessonProgress)
  | ({ type: "bpe:tokens" } & Tokens & Numbered);

/** The parameters that say how the page presents itself, and nothing of the work that it shows. */
export const PRESENTATION = ["embed", "views", "theme", "parent", "id"];

/** One name for all the addresses of a host page: `view.html?id=1`, with or without `#top`. */
export function pageName(address: string): string {
  if (!URL.canParse(address)) return "";
  const { origin, pathname, searchParams, hash } = new URL(address);
  // Mail programs and social networks add these to the links that they pass on.
  const query = [...searchParams].filter(([name]) => !/^(utm_.*|fbclid|gclid)$/.test(name));
  const route = /^#[/!]/.test(hash) ? hash.split("?")[0] : "";
  return `${origin}${pathname.replace(/\/index\.html$/, "/")}?${new URLSearchParams(query)}${route}`;
}

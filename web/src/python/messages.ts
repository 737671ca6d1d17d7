// Written by tools/generate_messages.py from bpe/playground. Do not edit it by hand.
import type { Held } from "./ask";

export interface Requests {
  /** Loads the modules and wheels of a request that is likely to come. */
  prepare: {
    args: { request: string };
    reply: null;
  };
  open_tokenizer: {
    args: { key: string; files: NamedBytes[]; split?: string | null };
    reply: TokenizerInfo;
  };
  describe_tokenizer: {
    args: { tokenizer: Held };
    reply: TokenizerInfo;
  };
  open_corpus: {
    args: { key: string; files: NamedBytes[]; exact: boolean; words: boolean };
    reply: CorpusInfo;
  };
  train: {
    args: { key: string; corpus: Held; form: Form };
    reply: Trained;
  };
  /** `near` is the first block in view. It comes drawn, to save a keystroke a second trip. */
  encode: {
    args: {
      tokenizer: Held;
      text: string;
      special: "allow" | "text" | "raise";
      merges?: number | null;
      template?: boolean;
      near?: number;
    };
    reply: Encoded;
  };
  decode: {
    args: { tokenizer: Held; text: string; near?: number };
    reply: Encoded;
  };
  draw: {
    args: { tokenizer: Held; ids: number[] };
    reply: Cluster[];
  };
  token: {
    args: { tokenizer: Held; id: number };
    reply: TokenFacts;
  };
  /** As many levels of the token's merge tree as make a readable picture. */
  tree: {
    args: { tokenizer: Held; id: number };
    reply: TreeNode;
  };
  frequencies: {
    args: { tokenizer: Held; corpus: Held };
    reply: Usage;
  };
  vocabulary: {
    args: {
      tokenizer: Held;
      query: string;
      order: "id" | "length" | "frequency";
      start: number;
      stop: number;
      corpus?: Held | null;
    };
    reply: VocabularyPage;
  };
  step: {
    args: { corpus: Held; form: Form; merges: number };
    reply: Step;
  };
  reference_source: {
    args: Record<string, never>;
    reply: string;
  };
  trace: {
    args: { tokenizer: Held; text: string; special: "allow" | "text" | "raise" };
    reply: Trace;
  };
  curves: {
    args: { tokenizer: Held; text: string; special: "allow" | "text" | "raise"; corpus: Held };
    reply: Curves;
  };
  compare: {
    args: { tokenizers: Held[]; text: string; special: "allow" | "text" | "raise" };
    reply: Comparison;
  };
  /** The length in tokens of each text under each tokenizer. */
  costs: {
    args: { tokenizers: Held[]; texts: string[] };
    reply: number[][];
  };
  /** `merges` is the place of the merge slider, which stops the training there. */
  homework: {
    args: { corpus: Held; form: Form; files: NamedBytes[]; merges?: number | null };
    reply: Verdict;
  };
  list_formats: {
    args: { tokenizer: Held };
    reply: ListedFormat[];
  };
  export: {
    args: { tokenizer: Held; format: string };
    reply: Exported;
  };
  pictures: {
    args: { tokenizer: Held; ids: number[] };
    reply: Pictures;
  };
  vocabulary_csv: {
    args: { tokenizer: Held; corpus?: Held | null };
    reply: NamedBytes;
  };
}

export type Ability = "merges";

/** One token on its own. */
export interface Chip {
  id: number;
  colour: number;
  text: MarkedText;
}

export type Cluster = MarkedText | CutCluster;

export interface ComparedRow {
  ids: number[];
  colours: number[];
  clusters: Cluster[];
  disputed: number[];
}

export interface Comparison {
  isCut: boolean;
  rows: ComparedRow[];
}

export interface CorpusInfo {
  notes: string[];
}

/** `tokens` is the length with 0 merges, with 1, and so on. */
export interface Curve {
  bytes: number;
  tokens: number[];
}

export interface Curves {
  corpus: Curve;
  text: Curve;
}

/** Tokens that cut a character or a syllable: drawn whole, with its tokens beneath. */
export interface CutCluster {
  whole: MarkedText;
  tokens: MarkedText[];
  rightToLeft: boolean;
}

export interface Difference {
  ours: [MarkedText | number, MarkedText | number] | null;
  ourCount: number;
  theirs: [MarkedText | number, MarkedText | number];
  theirCount: number;
}

/** Block n holds the tokens from edges[n] up to edges[n + 1]. Some blocks come `drawn`. */
export interface Encoded {
  ids: Uint32Array;
  colours: Uint8Array<ArrayBuffer>;
  edges: number[];
  drawn: Partial<Record<number, Cluster[]>>;
  characters: number;
  bytes: number;
  decoded?: string;
}

export interface EncodingChoice {
  encoding: string;
  label: string;
  preview: string;
}

export interface Explanation {
  split: string;
  tieBreak: string;
  matched: number;
  convention: string | null;
  conventionTitle: string | null;
  needsConvention: boolean;
}

export interface Exported {
  files: NamedBytes[];
  snippet: string;
  caveat: string | null;
}

/**
 * `input` is the user's to mend, beside the control that `field` names, and `bug` is ours.
 *
 * For `missing`, the page sends the tokenizer or corpus `key` and asks again.
 */
export interface Failure {
  kind: "input" | "missing" | "regex" | "download" | "memory" | "hang" | "bug";
  message: string;
  key?: string;
  field?: string;
  choices?: EncodingChoice[];
  traceback?: string;
}

export interface Firing {
  number: number;
  position: number;
  made: Chip;
}

/** The training form, as it was typed. */
export interface Form {
  vocabSize: string;
  split: string;
  pattern: string;
  tieBreak: string;
  minCount: string;
  specials: string;
}

export interface Leader {
  pair: [Chip, Chip];
  count: number;
}

export interface ListedFormat {
  name: string;
  title: string;
  refusal: string | null;
}

export type MarkedText = string[];

/** A file. `encoding` is the user's choice, where the file does not say. */
export interface NamedBytes {
  name: string;
  data: Uint8Array<ArrayBuffer>;
  encoding?: string;
}

/** The next merge joins the token at each of `marks` to the one after it. */
export interface Passage {
  ids: number[];
  colours: number[];
  clusters: Cluster[];
  marks: number[];
  weight: number;
}

export interface Pictures {
  svg: string;
  html: string;
}

export interface Progress {
  stage: string;
  fraction: number;
}

export interface ReadRow {
  line: number;
  written: string;
  number: number | null;
  pair: [MarkedText | number, MarkedText | number] | null;
  differs: boolean;
}

export interface Step {
  merges: number;
  total: number;
  leaders: Leader[];
  tied: number;
  moreTied: boolean;
  tieRule: string;
  made: Chip | null;
  corpusTokens: number;
  passages: Passage[];
  isWholeCorpus: boolean;
  isWordCounts: boolean;
  notes: string[];
}

/** `number` is of the merge that makes the token, and `count` how often training saw that. */
export interface TokenFacts {
  token: Chip;
  length: number;
  hex: string;
  isSpecial: boolean;
  number: number | null;
  count: number | null;
  parts: Chip[];
}

export interface TokenizerInfo {
  vocabSize: number;
  mergeCount: number;
  specialCount: number;
  split: string;
  asksSplit: boolean;
  hasCustomPattern: boolean;
  hasTemplate: boolean;
  abilities: Ability[];
  notes: string[];
}

export interface Trace {
  isCut: boolean;
  characters: TracedCharacter[];
  chunks: TracedChunk[];
  ids: number[];
}

export interface TracedCharacter {
  text: MarkedText;
  codePoint: number;
  utf8: number[];
}

export interface TracedChunk {
  text: MarkedText;
  isAdded: boolean;
  symbols: Chip[];
  firings: Firing[];
  tokens: Chip[];
}

export interface Trained {
  info: TokenizerInfo;
  file: NamedBytes;
}

export interface TreeNode {
  token: Chip;
  number: number | null;
  parts: TreeNode[];
}

export interface Usage {
  used: number;
}

export interface Verdict {
  outcome: "right" | "too-few" | "too-many" | "missing" | "different";
  headline: string;
  advice: string | null;
  total: number;
  skipped: number;
  difference: Difference | null;
  explanation: Explanation | null;
  reading: ReadRow[];
}

export interface VocabularyPage {
  total: number;
  start: number;
  rows: VocabularyRow[];
  longest: Chip;
}

export interface VocabularyRow {
  token: Chip;
  length: number;
  frequency: number | null;
}

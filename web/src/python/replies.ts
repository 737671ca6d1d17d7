// What each request of bpe/playground answers.

/** Text and marks in turn: see bpe/display/labels.py. */
export type Parts = string[];
export type Cell = Parts | { whole: Parts; pieces: Parts[]; rightToLeft: boolean };
type Numbers = Uint32Array | Uint8Array | number[];

export interface Chip {
  id: number;
  colour: number;
  parts: Parts;
}

interface Drawing {
  ids: number[];
  colours: number[];
  cells: Cell[];
}

export interface NamedBytes {
  name: string;
  data: Uint8Array<ArrayBuffer>;
  encoding?: string;
}

export interface TokenizerInfo {
  vocabSize: number;
  mergeCount: number;
  specialCount: number;
  split: string;
  asksSplit: boolean;
  hasCustomPattern: boolean;
  hasTemplate: boolean;
  notes: string[];
}

export interface Encoded {
  ids: Numbers;
  colours: Numbers;
  /** Block n holds the tokens from edges[n] up to edges[n + 1]. */
  edges: number[];
  drawn: Record<number, Cell[] | undefined>;
  characters: number;
  bytes: number;
  decoded?: string;
}

export interface TreeNode {
  token: Chip;
  number: number | null;
  parts: TreeNode[];
}

export interface Step {
  merges: number;
  total: number;
  leaders: { pair: [Chip, Chip]; count: number }[];
  tied: number;
  moreTied: boolean;
  tieRule: string;
  made: Chip | null;
  corpusTokens: number;
  passages: (Drawing & { marks: number[]; weight: number })[];
  isWholeCorpus: boolean;
  isWordCounts: boolean;
  notes: string[];
}

export interface ChunkTrace {
  parts: Parts;
  isAdded: boolean;
  bytes: Chip[];
  firings: { number: number; position: number; made: Chip }[];
  tokens: Chip[];
}

export interface Curve {
  bytes: number;
  /** The length with 0 merges, with 1, and so on. */
  tokens: number[];
}

export interface Verdict {
  total: number;
  wanted: number;
  difference: {
    number: number;
    ours: [Parts, Parts] | null;
    ourCount: number;
    theirs: [Parts, Parts];
    theirCount: number;
  } | null;
  explanation: { split: string; tieBreak: string; matched: number } | null;
}

export interface Replies {
  open_tokenizer: TokenizerInfo;
  describe_tokenizer: TokenizerInfo;
  open_corpus: { notes: string[] };
  train: { info: TokenizerInfo; file: NamedBytes };
  encode: Encoded;
  decode: Encoded;
  draw: { cells: Cell[] };
  token: {
    token: Chip;
    length: number;
    hex: string;
    isSpecial: boolean;
    number: number | null;
    count: number | null;
    parts: Chip[];
  };
  tree: TreeNode;
  frequencies: { used: number };
  vocabulary: {
    total: number;
    start: number;
    rows: { token: Chip; length: number; frequency: number | null }[];
    longest: Chip;
  };
  step: Step;
  reference_source: { source: string };
  trace: {
    isCut: boolean;
    characters: { parts: Parts; codePoint: number; utf8: number[] }[];
    chunks: ChunkTrace[];
    ids: number[];
  };
  curves: { corpus: Curve; text: Curve };
  compare: {
    isCut: boolean;
    rows: (Drawing & { disputed: number[] })[];
  };
  costs: { tokens: number[][] };
  homework: Verdict;
  formats: { formats: { name: string; title: string; refusal: string | null }[] };
  export: { files: NamedBytes[]; snippet: string; caveat: string | null };
  pictures: { svg: string; html: string };
  vocabulary_csv: { file: NamedBytes };
}

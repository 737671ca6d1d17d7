// What the page calls its settings.

export const SPLIT_NAMES: Record<string, string> = {
  "gpt4-marks": "gpt4-marks (default)",
  "gpt2-marks": "gpt2-marks",
  gpt4: "gpt4 (minbpe)",
  gpt2: "gpt2",
  cl100k: "cl100k",
  o200k: "o200k",
  nanochat: "nanochat",
  qwen: "qwen",
  tekken: "tekken (Mistral)",
  whitespace: "whitespace",
  none: "none (raw bytes)",
};

export const WORD_SPLIT_NAMES: Record<string, string> = {
  words: "words, between whitespace",
  "words-by-spaces": "words, between spaces",
  "words-with-space": "words, with the space before",
  sentencepiece: "words, with every space before",
  bert: "words and punctuation (BERT)",
};

export const OPTION_NAMES = {
  alphabet: {
    bytes: "bytes",
    characters: "characters",
    "byte-fallback": "characters, with byte fallback",
  },
  wordMarks: {
    none: "none",
    "end-symbol": "l o w </w>",
    "end-suffix": "l o w</w>",
    "end-underscore": "l o w _",
    "inner-prefix": "l ##o ##w",
    "start-symbol": "▁ l o w",
  },
  model: { bpe: "BPE", wordpiece: "WordPiece" },
  allowedTokens: { any: "any", sentencepiece: "one script, no digits (SentencePiece)" },
  sizeUnit: { tokens: "a vocabulary size", merges: "a number of merges" },
  sizeCounts: { ordinary: "ordinary tokens", all: "special tokens too" },
};

export const TIE_NAMES: Record<string, string> = {
  first: "first seen (minbpe)",
  "lowest-ids": "lowest ids",
  "greatest-bytes": "greatest bytes (CS336)",
  "commonest-word": "first, commonest word first",
  shortest: "shortest token (SentencePiece)",
};

export const SPECIAL_CHOICES = {
  allow: "get their ids",
  text: "count as text",
  raise: "are refused",
};

export const specialsClause = (mode: keyof typeof SPECIAL_CHOICES) =>
  `special tokens ${SPECIAL_CHOICES[mode]}`;

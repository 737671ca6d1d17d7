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

export const TIE_NAMES: Record<string, string> = {
  first: "first seen (minbpe)",
  "lowest-ids": "lowest ids",
  "greatest-bytes": "greatest bytes (CS336)",
};

export const SPECIAL_CHOICES = {
  allow: "get their ids",
  text: "count as text",
  raise: "are refused",
};

export const specialsClause = (mode: keyof typeof SPECIAL_CHOICES) =>
  `special tokens ${SPECIAL_CHOICES[mode]}`;

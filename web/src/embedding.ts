// The messages between an embedded playground and its host page. docs/embedding.md is the contract.

export interface Tokens {
  text: string;
  ids: number[];
  tokenizer: string;
}

export type ToFrame = { type: "bpe:set-text"; text: string };

export type FromFrame =
  | { type: "bpe:ready" }
  | { type: "bpe:height"; height: number }
  | ({ type: "bpe:tokens" } & Tokens);

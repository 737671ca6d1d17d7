// The messages between the page and its worker.

export interface Progress {
  stage: string;
  fraction: number;
}

export interface EncodingChoice {
  encoding: string;
  label: string;
  preview: string;
}

export interface Failure {
  message: string;
  /** The key of a tokenizer or corpus that the worker must be sent first. */
  missing?: string;
  field?: string | null;
  needsRegex?: boolean;
  choices?: EncodingChoice[];
}

export interface Request {
  type: "request";
  id: number;
  name: string;
  json: string;
  buffers: Uint8Array[];
}

export type ToWorker = Request | { type: "cancel"; id: number };

export type Outcome = { result: unknown } | { error: Failure } | { progress: Progress };

export type FromWorker =
  | { type: "booting"; progress: Progress }
  | { type: "booted" }
  | { type: "boot-failed"; message: string }
  /** Sent before each slice, so that the page knows whom to blame if no more is heard. */
  | { type: "working"; id: number }
  | { type: "installing" }
  | { type: "outcome"; id: number; outcome: Outcome }
  | { type: "crashed"; id: number };

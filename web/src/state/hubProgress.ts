// Apart from hub.ts, which is fetched only when a model is.
import { signal } from "@preact/signals";

/** The download that is under way. A compressed reply does not say its `total`. */
export const hubDownload = signal<{
  model: string;
  bytes: number;
  total?: number;
  cancel: () => void;
}>();

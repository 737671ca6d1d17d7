// Version 2 of saved work and of share links. work.ts declares its fields.

import * as v from "valibot";
import { DEFAULTS, StoredWork, type UserWork } from "../work";

export const fromVersion2 = (stored: unknown): UserWork => ({
  ...DEFAULTS,
  ...v.parse(StoredWork, stored),
});

/** What a list shows of a record, such as work, a tokenizer on the shelf, or answers. */
export const Label = v.object({
  id: v.string(),
  /** "blank" marks a place that was started over. "removed" was on the shelf. */
  kind: v.picklist(["work", "blank", "shelf", "removed", "progress", "code", "lesson"]),
  title: v.string(),
  details: v.optional(v.string(), ""),
  place: v.optional(v.string(), ""),
  /** The only tab that may write to it. */
  tab: v.optional(v.string(), ""),
  /** Changes with each edit, so two records with one revision are copies. */
  revision: v.optional(v.string(), ""),
  /** In milliseconds since 1970. Version 1 kept only an order, and has numbers of 0 and below. */
  editedAt: v.number(),
});

export type Label = v.InferOutput<typeof Label>;

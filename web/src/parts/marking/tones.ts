import type { StageMark } from "../../python/messages";

/** The class that colours each status. */
export const TONES: Record<StageMark["status"], string> = {
  pass: "right",
  fail: "wrong",
  "other tie rule": "other",
  "not written": "unwritten",
  "not checked": "other",
};

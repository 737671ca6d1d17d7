import type { StageResult } from "../../python/messages";

/** The class that colours each status. */
export const TONES: Record<StageResult["status"], string> = {
  pass: "right",
  fail: "wrong",
  "other tie rule": "other",
  "not written": "unwritten",
};

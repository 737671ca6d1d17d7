import type { Failure } from "../python/messages";

/** What to tell the user of an error that Python could not catch. */
export function describeCrash(error: unknown): Failure {
  const text = String(error).trim();
  if (/MemoryError|out of memory|allocation (failed|size overflow)/i.test(text)) {
    return { kind: "memory", message: "Python ran out of memory. Try a smaller input." };
  }
  const lastLine = text.slice(text.lastIndexOf("\n") + 1).slice(0, 300);
  return { kind: "bug", message: `Python stopped with “${lastLine}”.`, traceback: text };
}

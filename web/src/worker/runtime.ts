import type { Lockfile } from "pyodide";
import type { SiteFile } from "./downloads";

/** Filled in by the build: see bpe/site/runtime.py. */
declare const PYTHON_RUNTIME: {
  wasm: SiteFile;
  script: SiteFile;
  library: SiteFile;
  stockLibrary: SiteFile;
  wheel: SiteFile;
  /** What runs beside a student's code, in the lab's sandbox. */
  harness: SiteFile;
  /** The size of each wheel that is installed when it is first imported, by its name. */
  later: { folder: string; bytes: Record<string, number> };
  regex?: SiteFile;
  lock: Lockfile;
};

export const runtime = PYTHON_RUNTIME;

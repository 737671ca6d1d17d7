// The messages between the page, the sandboxed frame, and the frame's workers.
import type { Lockfile } from "pyodide";

/** The frame may fetch nothing, so the page hands it all of Python. */
export interface PythonFiles {
  wasm: Uint8Array<ArrayBuffer>;
  script: Uint8Array<ArrayBuffer>;
  library: Uint8Array<ArrayBuffer>;
  stockLibrary: Uint8Array<ArrayBuffer>;
  harness: Uint8Array<ArrayBuffer>;
  lock: Lockfile;
}

/** The frame compiles the WebAssembly once, for all its workers. */
export type ToWorker = Omit<PythonFiles, "wasm"> & { wasm: WebAssembly.Module };

/** "start" comes with the port on which the new worker talks to the page. */
export type ToFrame = { files: PythonFiles } | { start: number } | { end: number };

/** A line of the harness's reply, or news of the worker itself. The student can forge either. */
export type FromWorker = string | { ready: true } | { failed: string };

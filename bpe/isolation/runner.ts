// Deno runs this for one hand-in: `runner.ts PYODIDE_URL MODULE SNAPSHOT`.
// Standard input brings a zip of Python modules and then requests, each after its length.
// `MODULE.start(write)` gives the function that answers a request with lines of standard output.
//
// Without SNAPSHOT, standard input is that zip alone, and standard output gets the snapshot: the
// memory of a Python that has imported MODULE. No student's code has run in it.
import type { loadPyodide, PyodideConfig } from "pyodide";

declare const Deno: {
  args: string[];
  exit(status: number): never;
  permissions: { revokeSync(permission: { name: "read" }): unknown };
  readFileSync(path: string): Uint8Array;
  stdin: { readable: ReadableStream<Uint8Array> };
  stdout: { writeSync(data: Uint8Array): number };
};

// Many hand-ins import these, which are slow to compile.
const IMPORTED_AHEAD = ["argparse", "importlib.metadata", "tqdm.auto"];

const [folder, entry, snapshot] = Deno.args;
if (!snapshot) makeSnapshot();
else if (self.name === "python") servePython();
else passRequestsOn();

async function makeSnapshot(): Promise<void> {
  const modules = await new Response(Deno.stdin.readable).bytes();
  const pyodide = await loadPython(modules, { _makeSnapshot: true });
  pyodide.runPython("__import__('sys').path.append('/lib/harness.zip')");
  for (const name of [entry, ...IMPORTED_AHEAD]) pyodide.pyimport(name);
  write(pyodide.makeMemorySnapshot());
}

/** This thread only listens, so it sees the command end even while Python is in a loop. */
async function passRequestsOn(): Promise<void> {
  const python = new Worker(import.meta.url, { type: "module", name: "python" });
  python.onerror = () => Deno.exit(1);
  const input = Deno.stdin.readable.getReader({ mode: "byob" });
  const read = async (length: number) => {
    const { done, value } = await input.read(new Uint8Array(length), { min: length });
    return done ? Deno.exit(0) : value;
  };
  for (;;) python.postMessage(await read(new DataView((await read(4)).buffer).getUint32(0)));
}

function servePython(): void {
  let serving: Promise<(request: Uint8Array) => void> | undefined;
  self.onmessage = async ({ data }: MessageEvent<Uint8Array>) => {
    if (serving) return (await serving)(data);
    serving = startPython(data);
  };
}

async function startPython(modules: Uint8Array) {
  const pyodide = await loadPython(modules, { _loadSnapshot: Deno.readFileSync(snapshot) });
  // Python can reach JavaScript, so from here on Deno's permissions are the barrier.
  Deno.permissions.revokeSync({ name: "read" });
  const writeLine = (line: string) => write(new TextEncoder().encode(`${line}\n`));
  const serve = pyodide.pyimport(entry).start(writeLine);
  writeLine("");
  return serve;
}

async function loadPython(modules: Uint8Array, options: PyodideConfig) {
  const loader: { loadPyodide: typeof loadPyodide } = await import(`${folder}/pyodide.mjs`);
  const pyodide = await loader.loadPyodide({
    ...options,
    env: { PYTHONHASHSEED: "0", PYTHONDONTWRITEBYTECODE: "1", _: "python" },
    jsglobals: {},
    stdin: () => null,
    stdout: () => {},
    stderr: () => {},
  });
  pyodide.FS.writeFile("/lib/harness.zip", modules); // a snapshot holds no files
  return pyodide;
}

function write(data: Uint8Array): void {
  while (data.length) data = data.subarray(Deno.stdout.writeSync(data));
}

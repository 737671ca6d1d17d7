// Runs a script of tools/python in Pyodide, inside the given folder, and prints its result.
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const { task, folder, library, ...options } = JSON.parse(process.argv[2]);

try {
  const pyodide = await loadPyodide({
    stdLibURL: library ?? undefined,
    stdout: console.error,
    // Equal sources should give equal bytecode.
    env: { PYTHONHASHSEED: "0" },
  });
  pyodide.FS.mkdir("/build");
  pyodide.mountNodeFS("/build", folder);
  pyodide.FS.chdir("/build");
  pyodide.runPython(readFileSync(new URL(`python/${task}.py`, import.meta.url), "utf8"));
  const result = await pyodide.globals.get("main").callKwargs(options);
  console.log(JSON.stringify(result?.toJs() ?? null));
} catch (error) {
  // Left uncaught, Node would also print the megabyte-long line of Pyodide that threw.
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}

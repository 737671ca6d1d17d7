// Runs a script of tools/python in Pyodide, inside the given folder.
import { fileURLToPath } from "node:url";
import { loadPyodide } from "pyodide";

const { task, folder, library, ...options } = JSON.parse(process.argv[2]);

try {
  const pyodide = await loadPyodide({
    stdLibURL: library ?? undefined,
    stdout: console.error,
    // Equal sources should give equal bytecode, and tracebacks can do without column numbers.
    env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1", PYTHONDONTWRITEBYTECODE: "1" },
  });
  pyodide.mountNodeFS("/build", folder);
  pyodide.mountNodeFS("/tools", fileURLToPath(new URL("python", import.meta.url)));
  pyodide.FS.chdir("/build");
  pyodide.pyimport("sys").path.append("/tools");
  pyodide.pyimport(task).main.callKwargs(options);
} catch (error) {
  // Left uncaught, Node would also print the megabyte-long line of Pyodide that threw.
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}

// A worker that starts Pyodide as it comes, and nothing else.
import { loadPyodide } from "pyodide";

loadPyodide({ indexURL: new URL("pyodide/", import.meta.url).href }).then(() => postMessage(null));

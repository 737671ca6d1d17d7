import { bootPython, installRegex } from "./boot";

bootPython((stage, fraction) => postMessage([stage, fraction])).then(
  (pyodide) => {
    pyodide.globals.set("install_regex", () => installRegex(pyodide));
    onmessage = async ({ data, ports }) =>
      ports[0].postMessage(await pyodide.runPythonAsync(data).catch((error) => error.message));
    postMessage("ready");
  },
  (error) => postMessage(error.message),
);

import { bootPython } from "./boot";
import { runtime } from "./runtime";

bootPython((stage, fraction) => postMessage([stage, fraction])).then(
  ({ pyodide, wheels }) => {
    const run = (code) =>
      code === "install regex"
        ? wheels.fetch([runtime.regex])
        : wheels.run(() => pyodide.runPython(code));
    self.onmessage = async ({ data, ports }) =>
      ports[0].postMessage(await run(data).catch((error) => error.message));
    postMessage("ready");
  },
  (error) => postMessage(error.message),
);

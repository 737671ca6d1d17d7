import { bootPython } from "../../../../web/src/worker/boot";
import { runtime } from "../../../../web/src/worker/runtime";

bootPython((stage, fraction) => postMessage([stage, fraction])).then(
  ({ pyodide, wheels }) => {
    const later = { ...runtime.packages, regex: [runtime.regex] };
    const run = async (code) =>
      code.startsWith("install ")
        ? wheels.fetch([runtime.laterWheel, ...later[code.replace("install ", "")]])
        : pyodide.runPython(code);
    self.onmessage = async ({ data, ports }) =>
      ports[0].postMessage(await run(data).catch((error) => error.message));
    postMessage("ready");
  },
  (error) => postMessage(error.message),
);

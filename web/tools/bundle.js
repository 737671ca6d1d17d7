// Bundles the page's scripts. Prints the files, and the npm packages that went into them.
import { basename } from "node:path";
import { build } from "esbuild";
import { lazyViewsImport, withoutEmptyEntry } from "./one-first-script.js";

/** @type {{ runtime: unknown, styledViews: string[] }} */
const { runtime, styledViews } = JSON.parse(process.argv[2]);

/** @type {import("esbuild").BuildOptions[]} */
const bundles = [
  {
    entryPoints: { app: "src/main.tsx" },
    format: "esm",
    splitting: true,
    plugins: [lazyViewsImport("src/main.tsx")],
  },
  {
    entryPoints: {
      app: "src/styles/index.css",
      manual: "src/manual/manual.css",
      ...Object.fromEntries(styledViews.map((view) => [view, `src/views/${view}/${view}.css`])),
    },
  },
  // The build puts `frame` and `python` inside runner.html.
  { entryPoints: { frame: "src/runner/frame.ts" }, format: "iife" },
  {
    entryPoints: { worker: "src/worker/main.ts", python: "src/runner/worker.ts" },
    format: "esm",
    // Pyodide imports these only under Node.
    external: ["node:*", "ws"],
  },
  {
    entryPoints: { embed: "src/element.ts", guard: "src/guard.ts", manual: "src/manual/theme.ts" },
    format: "iife",
    define: { "import.meta.url": "document.currentScript.src" },
  },
  // A classic script, as not every browser runs a module as a service worker.
  {
    entryPoints: { "service-worker": "src/offline/worker/main.ts" },
    format: "iife",
    define: { "import.meta.url": "location.href" },
  },
];

const results = await Promise.all(
  bundles.map((options) =>
    build({
      ...options,
      bundle: true,
      define: { ...options.define, PYTHON_RUNTIME: JSON.stringify(runtime) },
      minify: true,
      target: "es2022",
      jsx: "automatic",
      jsxImportSource: "preact",
      loader: { ".svg": "dataurl" },
      outdir: "site",
      write: false,
      metafile: true,
    }),
  ),
).catch(() => process.exit(1)); // esbuild has printed the errors.

const outputs = results.flatMap((result) => result.outputFiles);
const files = Object.fromEntries(outputs.map((file) => [basename(file.path), file.text]));
const inputs = results.flatMap((result) => Object.keys(result.metafile.inputs));
const packages = inputs.flatMap((path) => path.match(/(?<=node_modules\/)(@[^/]+\/)?[^/]+/g) ?? []);

console.log(
  JSON.stringify({
    files: withoutEmptyEntry(files),
    packages: [...new Set(packages)].sort(),
  }),
);

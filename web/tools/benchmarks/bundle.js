// Bundles the scripts that benchmarks/browser runs in Chromium, and prints them.
import { basename } from "node:path";
import { build } from "esbuild";

const { runtime } = JSON.parse(process.argv[2]);

const { outputFiles } = await build({
  entryPoints: ["encoders", "stock", "stopwatch"].map((name) => `tools/benchmarks/${name}.js`),
  define: { PYTHON_RUNTIME: JSON.stringify(runtime) },
  external: ["node:*", "ws"],
  loader: { ".wasm": "binary" },
  format: "esm",
  bundle: true,
  outdir: "site",
  write: false,
});

console.log(
  JSON.stringify(Object.fromEntries(outputFiles.map((file) => [basename(file.path), file.text]))),
);

/** Starts the worker that runs Python. If its script cannot be loaded, it fires `error`. */
export function spawnWorker(): Worker {
  const script = new URL("worker.js", import.meta.url);
  if (script.origin === self.origin) return new Worker(script, { type: "module" });
  // A sandboxed frame has no origin. It may not start our script, but a data: URL may import it.
  const importer = encodeURIComponent(`import ${JSON.stringify(script.href)};`);
  return new Worker(`data:text/javascript,${importer}`, { type: "module" });
}

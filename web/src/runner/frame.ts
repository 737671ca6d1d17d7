// The script of runner.html, whose policy allows no request at all: see bpe/site/sandbox.py.
//
// The page opens runner.html as an ordinary frame, which a service worker can serve. That opens a
// copy of itself in a sandbox, where it has no origin and no storage. The copy keeps the policy,
// and so do the workers that it starts. Only they run a student's code.
import type { ToFrame, ToWorker } from "./protocol";

declare const WORKER_SOURCE: string;

function openSandbox(port: MessagePort): void {
  const sandbox = document.createElement("iframe");
  sandbox.sandbox.add("allow-scripts");
  sandbox.title = "Sandbox";
  sandbox.srcdoc = `<!doctype html>${document.documentElement.outerHTML}`;
  sandbox.onload = () => sandbox.contentWindow?.postMessage(null, "*", [port]);
  document.body.append(sandbox);
}

function serve(page: MessagePort): void {
  const address = `data:text/javascript,${encodeURIComponent(WORKER_SOURCE)}`;
  const workers = new Map<number, Worker>();
  let python: Promise<ToWorker> | undefined;
  page.onmessage = async ({ data, ports }: MessageEvent<ToFrame>) => {
    if ("files" in data) {
      python = WebAssembly.compile(data.files.wasm).then((wasm) => ({ ...data.files, wasm }));
    } else if ("end" in data) {
      workers.get(data.end)?.terminate();
      workers.delete(data.end);
    } else {
      try {
        const worker = new Worker(address, { type: "module" });
        workers.set(data.start, worker);
        worker.onerror = (event) => {
          event.preventDefault();
          page.postMessage(data.start);
        };
        worker.postMessage(await python, [...ports]);
      } catch {
        page.postMessage(data.start);
      }
    }
  };
  page.postMessage("ready");
}

self.onmessage = ({ source, ports: [port] }) => {
  if (source !== parent || !port) return;
  self.onmessage = null;
  if (location.href === "about:srcdoc" && origin === "null") serve(port);
  else openSandbox(port);
};

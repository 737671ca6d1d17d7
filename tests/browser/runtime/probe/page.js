// Stands in for the page, so that tests can run any Python in the real worker set-up.
import { spawnWorker } from "../../../../web/src/worker/spawn";

const worker = spawnWorker();
const root = document.documentElement;
window.progress = [];
window.python = (code) =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => resolve(data);
    worker.postMessage(code, [port2]);
  });

function finish(outcome) {
  root.dataset.outcome = outcome;
  parent.postMessage(outcome, "*");
}
worker.onerror = () => finish("the worker did not start");
worker.onmessage = ({ data }) => (Array.isArray(data) ? window.progress.push(data) : finish(data));

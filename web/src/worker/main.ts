// The worker: runs requests in Python a slice at a time, so that none holds up the others.
import type { PyodideAPI } from "pyodide";
import type { PyProxy } from "pyodide/ffi";
import { bootPython, installRegex } from "./boot";
import { describeCrash } from "./crash";
import type { FromWorker, Outcome, Request, ToWorker } from "./protocol";
import { unpack } from "./wire";

interface Job {
  request: Request;
  started: boolean;
  hasRegex?: boolean;
}

const post = (message: FromWorker) => self.postMessage(message);

/** New requests go to the front and unfinished ones to the back: typing overtakes training. */
let jobs: Job[] = [];
let python: { pyodide: PyodideAPI; server: PyProxy } | undefined;

// A message to ourselves lets the page's messages in between slices, without a timer's delay.
const turns = new MessageChannel();
let isTurnBooked = false;

turns.port1.onmessage = () => {
  isTurnBooked = false;
  const job = python && jobs.shift();
  if (python && job) runSlice(python.pyodide, python.server, job);
  bookTurn();
};

function bookTurn(): void {
  if (isTurnBooked || !python || !jobs.length) return;
  isTurnBooked = true;
  turns.port2.postMessage(null);
}

function runSlice(pyodide: PyodideAPI, server: PyProxy, job: Job): void {
  const { id } = job.request;
  post({ type: "working", id });
  try {
    const outcome = advance(pyodide, server, job);
    if ("error" in outcome && outcome.error.kind === "regex" && !job.hasRegex) {
      retryWithRegex(pyodide, job, outcome);
      return;
    }
    if ("progress" in outcome) jobs.push(job);
    // WebAssembly never gives memory back, so only a new worker has room again.
    if ("error" in outcome && outcome.error.kind === "memory") {
      post({ type: "crashed", id, failure: outcome.error });
    } else post({ type: "outcome", id, outcome });
  } catch (error) {
    post({ type: "crashed", id, failure: describeCrash(error) });
  }
}

function advance(pyodide: PyodideAPI, server: PyProxy, job: Job): Outcome {
  const { id, name, json, buffers } = job.request;
  if (!job.started) {
    const held = pyodide.toPy(buffers);
    server.start(id, name, json, held);
    held.destroy();
    job.started = true;
  }
  const reply = server.advance(id);
  const [text, returned] = reply.toJs();
  reply.destroy();
  return unpack(text, returned);
}

async function retryWithRegex(pyodide: PyodideAPI, job: Job, refusal: Outcome): Promise<void> {
  const { id } = job.request;
  post({ type: "installing" });
  try {
    if (await installRegex(pyodide)) jobs.unshift({ ...job, started: false, hasRegex: true });
    else post({ type: "outcome", id, outcome: refusal });
  } catch (error) {
    post({
      type: "outcome",
      id,
      outcome: { error: { kind: "download", message: (error as Error).message } },
    });
  }
  bookTurn();
}

self.onmessage = ({ data }: MessageEvent<ToWorker>) => {
  if (data.type === "request") {
    jobs.unshift({ request: data, started: false });
  } else {
    jobs = jobs.filter((job) => job.request.id !== data.id);
    python?.server.cancel(data.id);
  }
  bookTurn();
};

bootPython((stage, fraction) => post({ type: "booting", progress: { stage, fraction } })).then(
  (pyodide) => {
    python = { pyodide, server: pyodide.pyimport("bpe.playground").Server() };
    post({ type: "booted" });
    bookTurn();
  },
  (error: Error) => post({ type: "boot-failed", message: error.message }),
);

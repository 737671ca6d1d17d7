// Runs in a blank page of the site's origin. It keeps the site's own workers, and lends each to
// one page at a time. borrower.js is the other end.
const idle = [];
const loans = new Set();

function lend({ script, channelName }) {
  const worker = idle.pop() ?? Object.assign(new Worker(script, { type: "module" }), { lastId: 0 });
  const channel = new BroadcastChannel(channelName);
  // Every page numbers its requests from 1. If the last page reached 7, this page's 1 becomes 8.
  const offset = worker.lastId;
  const tell = (message) => loans.has(takeBack) && channel.postMessage(message);

  function takeBack(isUsable = true) {
    loans.delete(takeBack);
    channel.close();
    for (let id = offset + 1; id <= worker.lastId; id++) worker.postMessage({ type: "cancel", id });
    if (isUsable) idle.push(worker);
    else worker.terminate();
  }

  worker.onmessage = ({ data }) => {
    worker.isBooted ||= data.type === "booted";
    if (!("id" in data)) tell(data);
    else if (data.id > offset) tell({ ...data, id: data.id - offset });
  };
  channel.onmessage = ({ data }) => {
    if (typeof data === "string") return takeBack(data === "return");
    worker.lastId = Math.max(worker.lastId, data.id + offset);
    worker.postMessage({ ...data, id: data.id + offset });
  };
  loans.add(takeBack);
  tell("lent");
  if (worker.isBooted) tell({ type: "booted" });
}

globalThis.takeAllBack = () => {
  for (const takeBack of loans) takeBack();
};
globalThis.requests = new BroadcastChannel("lend a worker");
globalThis.requests.onmessage = ({ data }) => lend(data);

// A model's tokenizer files, fetched from the Hugging Face hub by the browser.
import { size } from "../format";
import { ask } from "../python/ask";
import type { Call } from "../python/client";
import { TOKENIZER_FILE_BYTES } from "../python/declared";
import type { HubAddress, NamedBytes } from "../python/messages";
import { site } from "../site";
import { fetchUnlessStalled, Stalled } from "../stall";
import { hubDownload, readUpTo, Unreachable } from "./files";

import { type FileSource, HUB_HOST, type HubSource } from "./sources";

const TAKE_THE_FILES = "download its tokenizer files, and open them here.";

/** What the hub says about one revision of a model. */
interface Listing {
  sha?: string;
  siblings?: { rfilename: string }[];
}

function refusal({ status, headers }: Response, { revision }: HubAddress): string {
  // The browser shows this header only if the hub allows it, so the status must be enough.
  const code = headers.get("X-Error-Code");
  if (code === "GatedRepo") {
    return `It is gated. Accept its terms on its page, then ${TAKE_THE_FILES}`;
  }
  if (status === 403) {
    return `Access is forbidden (status 403), by the hub or by this network. On its page, ${TAKE_THE_FILES}`;
  }
  if (code === "RevisionNotFound") return `It has no revision “${revision}”. Leave that out.`;
  if (status === 401 || status === 404) {
    return `There is no such model, or it is private. Check the name. If it needs a login, ${TAKE_THE_FILES}`;
  }
  if (status === 429) return "This network has made too many requests. Try again in five minutes.";
  return `The hub answered with status ${status}. Try again later.`;
}

async function fetchFiles(
  address: HubAddress,
  choose: (paths: string[]) => Promise<[name: string, path: string][]>,
  abort: AbortSignal,
  cancel: () => void,
) {
  const { model, revision } = address;
  const fail = (cause: string, Failure: new (message: string) => Error = Error): never => {
    abort.throwIfAborted();
    throw new Failure(`Could not open ${model} from ${HUB_HOST}. ${cause}`);
  };
  const lost = (error?: unknown) => {
    const cause = error instanceof Stalled ? error.message : "The connection failed.";
    return fail(`${cause} Check the connection, and try again.`, Unreachable);
  };
  const get = async (path: string) => {
    const options = { credentials: "omit", referrerPolicy: "no-referrer", signal: abort } as const;
    const response = await fetchUnlessStalled(`${site.hub}/${path}`, options).catch(lost);
    return response.ok ? response : fail(refusal(response, address));
  };
  const show = (bytes: number, length = 0) => {
    const total = bytes <= length ? length : undefined;
    hubDownload.value = { name: `${model} from ${HUB_HOST}`, bytes, total, cancel };
  };
  show(0);
  const answer = await get(`api/models/${model}/revision/${encodeURIComponent(revision)}`);
  const { sha = revision, siblings = [] }: Listing = await answer.json().catch(lost);
  const fetchFile = async ([name, path]: [string, string]): Promise<NamedBytes> => {
    const place = [sha, ...path.split("/")].map(encodeURIComponent).join("/");
    const { body, headers } = await get(`${model}/resolve/${place}`);
    const length = Number(headers.get("Content-Length"));
    const count = (bytes: number) => show(bytes, length);
    const fits = length <= TOKENIZER_FILE_BYTES;
    const data = fits && (await readUpTo(body ?? lost(), TOKENIZER_FILE_BYTES, count).catch(lost));
    return data ? { name, data } : fail(`Its ${name} is over ${size(TOKENIZER_FILE_BYTES)}.`);
  };
  return Promise.all((await choose(siblings.map((file) => file.rfilename))).map(fetchFile));
}

/** The files stay in the work, so a reload does not ask the hub again. */
export async function downloadFromHub(source: HubSource, call: Call): Promise<FileSource> {
  const address = await ask("hub_address", { name: source.model }, call);
  const { model, revision, path } = address;
  const choose = (paths: string[]) => ask("hub_files", { name: source.model, paths }, call);
  const own = new AbortController();
  const cancel = () => own.abort(new Error(`The download of ${model} was cancelled.`));
  call.signal?.addEventListener("abort", () => own.abort());
  try {
    const files = await fetchFiles(address, choose, own.signal, cancel);
    const name = `${model}${path && `/${path}`}${revision === "main" ? "" : `@${revision}`}`;
    return { kind: "files", name, files, hub: name };
  } finally {
    own.abort(); // any file that is still on its way
    if (hubDownload.peek()?.cancel === cancel) hubDownload.value = undefined;
  }
}

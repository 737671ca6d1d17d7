// Bytes from the user's disk, from this site, or from a course's own host. Always as bytes: only
// Python turns them into text.
import { signal } from "@preact/signals";
import { size } from "../format";
import { copyOf, keepCopy } from "../offline/linkedFiles";
import type { NamedBytes } from "../python/messages";
import { siteAddress } from "../site";
import { fetchUnlessStalled, Stalled } from "../stall";

const PATIENCE_SECONDS = 4;
/** A quicker download would only make the page flicker. */
const UNSEEN_SECONDS = 1;

export const textFile = (name: string, text: string): NamedBytes => ({
  name,
  data: new TextEncoder().encode(text),
});

export const totalSize = (files: NamedBytes[]) =>
  files.reduce((total, file) => total + file.data.length, 0);

const tooLarge = (what: string, limit: number) =>
  new Error(
    `${what} more than the page's limit of ${size(limit)}. ` +
      "Use a smaller file, or the bpe command, which streams.",
  );

/** `taken` bytes of the limit are already in use. */
export async function readFiles(files: File[], limit: number, taken = 0): Promise<NamedBytes[]> {
  const total = files.reduce((sum, file) => sum + file.size, taken);
  if (total > limit) throw tooLarge(`That is ${size(total)},`, limit);
  return Promise.all(
    files.map(async (file) => {
      const data = await file.arrayBuffer().catch(() => {
        throw new Error(`Could not read “${file.name}”. If it is a folder, choose its files.`);
      });
      return { name: file.name, data: new Uint8Array(data) };
    }),
  );
}

/** The stream's bytes, or undefined as soon as they pass `limit`. */
export async function readUpTo(
  stream: ReadableStream<Uint8Array<ArrayBuffer>>,
  limit: number,
  onBytes?: (total: number) => void,
) {
  const pieces = [];
  const reader = stream.getReader();
  let total = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    total += next.value.length;
    if (total > limit) return void reader.cancel();
    onBytes?.(total);
    pieces.push(next.value);
  }
  return new Uint8Array(await new Blob(pieces).arrayBuffer());
}

function webAddress(url: string): URL {
  const address = URL.canParse(url, siteAddress(".")) && new URL(siteAddress(url));
  if (address && /^https?:$/.test(address.protocol) && !address.username) return address;
  throw new Error("The link names a file that is not at a plain http or https address.");
}

/** Such as "week1.txt from example.edu": the user should know who is being asked. */
export function describeUrl(url: string): string {
  try {
    const { pathname, host } = webAddress(url);
    return `${pathname.split("/").pop() || "a file"} from ${host}`;
  } catch {
    return "an unusable address";
  }
}

/** The host gave no answer, or failed, so a copy may stand in for the file. */
export class Unreachable extends Error {}

export interface Download {
  name: string;
  bytes: number;
  /** A compressed reply does not say it. */
  total?: number;
  cancel?: () => void;
}

export const downloads = signal<Download[]>([]);
/** Not in hub.ts, which is fetched only when a model is. */
export const hubDownload = signal<Download>();

async function get(url: string, limit: number, cache: RequestCache, onAnswer?: () => void) {
  let now: Download = { name: describeUrl(url), bytes: 0 };
  const others = () => downloads.peek().filter((other) => other !== now);
  const showing = setTimeout(() => {
    downloads.value = [...others(), now];
  }, UNSEEN_SECONDS * 1000);
  const onBytes = (bytes: number, total?: number) => {
    const before = now;
    now = { ...now, bytes, total };
    downloads.value = downloads.peek().map((other) => (other === before ? now : other));
  };
  try {
    return await receive(url, limit, cache, onBytes, onAnswer);
  } finally {
    clearTimeout(showing);
    downloads.value = others();
  }
}

async function receive(
  url: string,
  limit: number,
  cache: RequestCache,
  onBytes: (bytes: number, total?: number) => void,
  onAnswer?: () => void,
) {
  const address = webAddress(url);
  const name = describeUrl(url);
  const isOwn = address.origin === location.origin;
  const unreachable = (error: unknown) => {
    if (error instanceof Stalled) {
      throw new Unreachable(`Could not load ${name}. ${error.message} Check the connection.`);
    }
    const cors =
      " If the file is there, its host must allow other sites to read it (CORS) by sending " +
      "“Access-Control-Allow-Origin: *”. Or download the file and open it here.";
    throw new Unreachable(`Could not load ${name}. Check the connection.${isOwn ? "" : cors}`);
  };
  // The site itself may stand behind a login. No other host is sent anything of the user's.
  const response = await fetchUnlessStalled(address, {
    cache,
    credentials: "same-origin",
    referrerPolicy: "no-referrer",
  }).catch(unreachable);
  onAnswer?.();
  if (!response.ok || !response.body) {
    const Failure = response.status >= 500 ? Unreachable : Error;
    throw new Failure(`Could not load ${name}: HTTP ${response.status}. Check the address.`);
  }
  const length = Number(response.headers.get("Content-Length"));
  const isTooLarge = length > limit;
  const count = (bytes: number) => onBytes(bytes, bytes <= length ? length : undefined);
  if (isTooLarge) response.body.cancel();
  const data = !isTooLarge && (await readUpTo(response.body, limit, count).catch(unreachable));
  if (!data) throw tooLarge(`${name} holds`, limit);
  return { data, isPage: response.headers.get("Content-Type")?.startsWith("text/html") };
}

/** A file that the site's build made. */
export async function downloadBuilt(url: string, limit: number): Promise<NamedBytes> {
  return { name: describeUrl(url), data: (await get(url, limit, "default")).data };
}

/** For use without a network. */
export async function downloadCopy(url: string, limit: number): Promise<void> {
  const { data, isPage } = await get(url, limit, "no-cache");
  if (isPage) throw new Error(`The host sent a web page in place of ${describeUrl(url)}.`);
  await keepCopy(webAddress(url), data);
}

/** A file that a link names: as its host has it now, or without an answer, as it was last seen. */
export async function download(url: string, limit: number): Promise<NamedBytes> {
  const address = webAddress(url);
  const data = await new Promise<NamedBytes["data"]>((resolve, reject) => {
    const resolveWithCopy = async () => {
      const copy = await copyOf(address);
      if (copy && copy.length <= limit) resolve(copy);
    };
    const waiting = setTimeout(resolveWithCopy, PATIENCE_SECONDS * 1000);
    get(url, limit, "no-cache", () => clearTimeout(waiting))
      .then(({ data, isPage }) => {
        // A web page in a file's place is likely a login or an error page.
        if (!isPage) keepCopy(address, data);
        resolve(data);
      })
      .catch(async (error) => {
        if (error instanceof Unreachable) await resolveWithCopy();
        reject(error);
      });
  });
  return { name: describeUrl(url), data };
}

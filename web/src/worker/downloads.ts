// Fetches Python's files, with progress, and with a plain message for each way that can fail.

export interface SiteFile {
  url: string;
  bytes: number;
}

const STALL_SECONDS = 30;

export const addressOf = (file: SiteFile) => new URL(file.url, import.meta.url).href;

export const nameOf = (file: SiteFile) => file.url.slice(file.url.lastIndexOf("/") + 1);

export function unreachable(file: SiteFile): Error {
  return new Error(`Could not download ${nameOf(file)}. Check the connection and try again.`);
}

export async function request(file: SiteFile): Promise<Response> {
  const response = await fetch(addressOf(file)).catch(() => {
    throw unreachable(file);
  });
  if (response.ok) return response;
  throw new Error(
    `The site's file ${nameOf(file)} is missing (HTTP ${response.status}). ` +
      "Reload the page; if that does not help, the site needs uploading again.",
  );
}

/** Reads the whole body. Its size tells the real file from an error page or a cut-off copy. */
export async function receive(
  file: SiteFile,
  response: Response,
  onBytes: (count: number) => void,
): Promise<Uint8Array<ArrayBuffer>> {
  const data = new Uint8Array(file.bytes);
  const reader = response.body?.getReader();
  let size = 0;
  while (reader && size <= file.bytes) {
    const { value } = await reader.read().catch(() => {
      throw unreachable(file);
    });
    if (!value) break;
    if (size + value.length <= file.bytes) data.set(value, size);
    size += value.length;
    onBytes(value.length);
  }
  if (size === file.bytes) return data;
  throw new Error(
    `The site's file ${nameOf(file)} is damaged, or the server sent another in its place. ` +
      "Reload the page; if that does not help, the site needs uploading again.",
  );
}

/** For Python's `import`, which cannot wait for a promise. */
export function downloadBlocking(file: SiteFile): Uint8Array {
  const transfer = new XMLHttpRequest();
  transfer.open("GET", addressOf(file), false);
  transfer.responseType = "arraybuffer";
  transfer.timeout = STALL_SECONDS * 1000;
  transfer.send();
  if (transfer.response?.byteLength !== file.bytes) throw unreachable(file);
  return new Uint8Array(transfer.response);
}

/** Runs `work`, and rejects if it goes too long without calling `alive`. */
export function unlessStalled<T>(work: (alive: () => void) => Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    let lastSign = performance.now();
    const watch = setInterval(() => {
      if (performance.now() - lastSign < STALL_SECONDS * 1000) return;
      clearInterval(watch);
      const stall = `Loading Python made no progress for ${STALL_SECONDS} seconds.`;
      reject(new Error(`${stall} Check the connection and try again.`));
    }, 1000);
    work(() => {
      lastSign = performance.now();
    })
      .then(resolve, reject)
      .finally(() => clearInterval(watch));
  });
}

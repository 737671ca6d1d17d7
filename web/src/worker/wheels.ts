// Installs wheels through micropip: ours at the start, and others when Python first imports them.
import type { PyodideAPI } from "pyodide";
import type { PyProxy } from "pyodide/ffi";
import { nameOf, receive, request, type SiteFile, unlessStalled } from "./downloads";
import { runtime } from "./runtime";

/** A call stopped at an import. It can be made again once these are installed. */
export class NeedsWheels extends Error {
  constructor(readonly files: SiteFile[]) {
    super(`Python needs ${files.map(nameOf).join(", ")}.`);
  }
}

export class Wheels {
  /** `InstalledWheels` of web/tools/python/sitecustomize.py. */
  readonly #finder: PyProxy;
  readonly #installs = new Map<string, Promise<void>>();
  readonly #received = new Map<string, number>();

  constructor(private readonly pyodide: PyodideAPI) {
    this.#finder = pyodide.pyimport("sitecustomize").find_installed_wheels();
  }

  /** Makes a call into Python, which may throw `NeedsWheels`. */
  attempt<T>(call: () => T): T {
    this.#finder.may_ask = true;
    try {
      return call();
    } catch (error) {
      if (this.#finder.may_ask) throw error;
      const { folder, bytes } = runtime.later;
      const names: string[] = this.#finder.wanted.toJs();
      throw new NeedsWheels(names.map((name) => ({ url: folder + name, bytes: bytes[name] })));
    } finally {
      this.#finder.may_ask = false;
    }
  }

  /** Makes the call again and again, until it has every wheel that it needs. */
  async run<T>(call: () => T): Promise<T> {
    try {
      return this.attempt(call);
    } catch (error) {
      if (!(error instanceof NeedsWheels)) throw error;
      await this.fetch(error.files);
      return this.run(call);
    }
  }

  /** Downloads and installs each wheel once, however many ask for it. A failure can be retried. */
  async fetch(files: SiteFile[]): Promise<void> {
    for (const file of files.filter(({ url }) => !this.#installs.has(url))) {
      const install = this.#download(file).then((data) => this.install(file, data));
      install.catch(() => this.#installs.delete(file.url));
      this.#installs.set(file.url, install);
    }
    await Promise.all(files.map(({ url }) => this.#installs.get(url)));
  }

  shareReceived(files: SiteFile[]): number {
    const total = (size: (file: SiteFile) => number) =>
      files.reduce((sum, file) => sum + size(file), 0);
    return total(({ url }) => this.#received.get(url) ?? 0) / total(({ bytes }) => bytes);
  }

  async install(file: SiteFile, data: Uint8Array): Promise<void> {
    const { pyodide } = this;
    const path = `/tmp/${nameOf(file)}`;
    pyodide.FS.writeFile(path, data);
    // Without dependencies, micropip has no reason to ask an index.
    await pyodide.pyimport("micropip").install.callKwargs(`emfs:${path}`, { deps: false });
    pyodide.FS.unlink(path);
    this.#finder.add(nameOf(file));
  }

  #download(file: SiteFile): Promise<Uint8Array> {
    let received = 0;
    return unlessStalled(async (alive) =>
      receive(file, await request(file), (count) => {
        alive();
        received += count;
        this.#received.set(file.url, received);
      }),
    );
  }
}

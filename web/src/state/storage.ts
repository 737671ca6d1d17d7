// IndexedDB, where there is any. Storage may be forbidden, full or stuck: the page never minds.
import * as idb from "idb-keyval";

const PATIENCE_MS = 2000;

let store: idb.UseStore | undefined;

/** The result of `use`, or undefined if storage failed or kept us waiting. */
async function guarded<T>(use: (store: idb.UseStore) => Promise<T>): Promise<T | undefined> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const late = new Promise<undefined>((resolve) => {
    timer = setTimeout(() => resolve(undefined), PATIENCE_MS);
  });
  try {
    store ??= idb.createStore("bpe-playground", "saved");
    return await Promise.race([use(store), late]);
  } catch {
    return undefined;
  } finally {
    clearTimeout(timer);
  }
}

export const readMany = (keys: string[]) => guarded((store) => idb.getMany<unknown>(keys, store));

/** All entries or none. True if they were written. */
export const writeMany = async (entries: [string, unknown][]) =>
  (await guarded((store) => idb.setMany(entries, store).then(() => true))) ?? false;

export const removeMany = (keys: string[]) => guarded((store) => idb.delMany(keys, store));

/** Reads, changes and writes in one transaction, so that other tabs' changes are not lost. */
export function change<T>(key: string, edit: (old: unknown) => T): Promise<T | undefined> {
  return guarded(async (store) => {
    let edited: T | undefined;
    await idb.update(
      key,
      (old) => {
        edited = edit(old);
        return edited;
      },
      store,
    );
    return edited;
  });
}

// IndexedDB, which may be forbidden, full or slow.
import { createStore, promisifyRequest } from "idb-keyval";

export { promisifyRequest as result };

const open = createStore("bpe-playground", "saved");

/** Runs `use` in one transaction: all of its writes happen, or none. It never times out. */
export async function transact<T>(
  mode: IDBTransactionMode,
  use: (store: IDBObjectStore) => Promise<T>,
): Promise<T> {
  return open(mode, async (store) => {
    let failure: unknown;
    const used = use(store).catch((error) => {
      failure = error;
      if (!store.transaction.error) store.transaction.abort();
      throw error;
    });
    const ended = promisifyRequest(store.transaction).catch((error) => {
      throw failure ?? error;
    });
    return (await Promise.all([used, ended]))[0];
  });
}

export const keysUnder = (prefix: string) => IDBKeyRange.bound(prefix, `${prefix}\uffff`);

/** Not `crypto.randomUUID`, which a page that is served over plain http lacks. */
export const newId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

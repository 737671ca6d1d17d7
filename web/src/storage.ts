/** The result of `use`, or undefined if that store is forbidden or full. */
export function tryStorage<T>(
  name: "localStorage" | "sessionStorage",
  use: (storage: Storage) => T,
): T | undefined {
  try {
    return use(window[name]);
  } catch {
    return undefined;
  }
}

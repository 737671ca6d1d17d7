// Requests that name tokenizers and corpora. The worker may forget those, or be replaced; then
// they are sent again, and the caller never knows.
import { type Call, PythonError, send } from "./client";
import type { Replies } from "./replies";

let lastKey = 0;

/** Something that the worker holds under a key. */
export class Held {
  readonly key = `held-${++lastKey}`;
  runsPattern = false;
  #opening: Promise<unknown> | undefined;

  constructor(private readonly sendUnder: (key: string) => Promise<unknown>) {}

  open(): Promise<unknown> {
    this.#opening ??= this.sendUnder(this.key).finally(() => {
      this.#opening = undefined;
    });
    return this.#opening;
  }

  toJSON(): string {
    return this.key;
  }
}

export async function ask<Name extends keyof Replies>(
  name: Name,
  args: { form?: { split: string }; [name: string]: unknown },
  call: Call = {},
): Promise<Replies[Name]> {
  const held = Object.values(args)
    .flat()
    .filter((value) => value instanceof Held);
  const runsPattern = args.form?.split === "custom" || held.some((item) => item.runsPattern);
  for (;;) {
    try {
      return (await send(name, args, call, runsPattern)) as Replies[Name];
    } catch (error) {
      const key = error instanceof PythonError && error.failure.missing;
      const missing = held.find((item) => item.key === key);
      if (!missing) throw error;
      await missing.open();
    }
  }
}

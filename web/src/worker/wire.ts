// JSON with byte arrays carried beside it. The other end is bpe/playground/wire.py.

export function pack(message: unknown): { json: string; buffers: Uint8Array[] } {
  const buffers: Uint8Array[] = [];
  const json = JSON.stringify(message, (_, value) =>
    value instanceof Uint8Array ? { $: buffers.push(value) - 1 } : value,
  );
  return { json, buffers };
}

/** Puts the buffers back. A reviver would be simpler, but makes parsing many times slower. */
export function unpack<T>(json: string, buffers: Uint8Array[]): T {
  const restore = (holder: Record<string, unknown>) => {
    for (const [name, value] of Object.entries(holder)) {
      if (typeof value !== "object" || value === null || name === "drawn") continue;
      if (!("$" in value)) restore(value as Record<string, unknown>);
      else {
        const bytes = buffers[Number(value.$)];
        holder[name] = "wide" in value && value.wide ? new Uint32Array(bytes.buffer) : bytes;
      }
    }
  };
  const message = JSON.parse(json);
  if (buffers.length) restore(message);
  return message;
}

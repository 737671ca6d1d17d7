// JSON for values that hold files: the bytes under "data" are written as characters 0 to 255.

export const asCharacters = (bytes: Uint8Array) =>
  Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");

export const asBytes = (text: string) => Uint8Array.from(text, (letter) => letter.charCodeAt(0));

export const toJson = (value: unknown) =>
  JSON.stringify(value, (_, item) => (item instanceof Uint8Array ? asCharacters(item) : item));

export const fromJson = (json: string): unknown =>
  JSON.parse(json, (name, item) =>
    name === "data" && typeof item === "string" ? asBytes(item) : item,
  );

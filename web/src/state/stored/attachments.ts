// Files and long texts are stored once, beside the records that refer to them. So a keystroke next
// to a corpus of 90 MB writes a few hundred bytes, and so does a second tab's copy of that work.
import { newId } from "./database";

type Attachment = string | Uint8Array;
/** By id. */
export type Attachments = Map<string, Attachment>;

const LONG_TEXT = 10_000;

/** Those of each record, as this page last read or wrote it. */
const known = new Map<string, Attachments>();

export function noteAttachments(record: string, attachments: Attachments): void {
  known.set(record, attachments);
}

export const knownAttachments = (): Attachments =>
  new Map([...known.values()].flatMap((attachments) => [...attachments]));

/** A copy of `value` in which `replace` has changed every item that it gives a result for. */
function replacing(value: unknown, replace: (item: unknown) => unknown): unknown {
  const replaced = replace(value);
  if (replaced !== undefined) return replaced;
  if (Array.isArray(value)) return value.map((item) => replacing(item, replace));
  if (!(value instanceof Object) || value instanceof Uint8Array) return value;
  return Object.fromEntries(
    Object.entries(value).map(([name, item]) => [name, replacing(item, replace)]),
  );
}

/** `{text: "a long text"}` gives the outline `{text: {attachment: "x1"}}`, and x1 beside it. */
export function detach(content: unknown): { outline: unknown; attachments: Attachments } {
  const ids = new Map([...knownAttachments()].map(([id, attachment]) => [attachment, id]));
  const attachments: Attachments = new Map();
  const outline = replacing(content, (item) => {
    const isLarge =
      item instanceof Uint8Array || (typeof item === "string" && item.length > LONG_TEXT);
    if (!isLarge) return undefined;
    const id = ids.get(item) ?? newId();
    ids.set(item, id);
    attachments.set(id, item);
    return { attachment: id };
  });
  return { outline, attachments };
}

/** The characters of the long texts in `content` that are not yet stored. */
export function newTextLength(content: unknown): number {
  const stored = knownAttachments();
  const texts = [...detach(content).attachments].filter(
    ([id, attachment]) => typeof attachment === "string" && !stored.has(id),
  );
  return texts.reduce((total, [, text]) => total + text.length, 0);
}

/** Undoes `detach`, as far as `attachments` reach. */
export const attach = (outline: unknown, attachments: Attachments) =>
  replacing(outline, (item) =>
    item instanceof Object && "attachment" in item
      ? attachments.get(String(item.attachment))
      : undefined,
  );

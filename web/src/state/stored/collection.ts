// Small records of one kind, which every tab holds whole and keeps up to date.
import { batch, computed, effect, signal } from "@preact/signals";
import * as v from "valibot";
import { isPreview } from "../../site";
import { patience, trackBriefly } from "../activity";
import { newId } from "./database";
import { get, labels, listed, put, remove, table } from "./records";
import { Label } from "./version2";

export interface Item<Content> {
  label: Label;
  content: Content;
}

export function collection<Content>(
  kind: Label["kind"],
  schema: v.GenericSchema<unknown, Content>,
) {
  const byId = table<Item<Content>>();

  let stored = new Map<string, string>();
  function readChanges(): Promise<unknown> {
    const now = labels.value.filter((label) => label.kind === kind);
    const before = stored;
    stored = new Map(now.map(({ id, revision }) => [id, revision]));
    for (const id of before.keys()) if (!stored.has(id)) byId.set(id);
    const readings = now
      .filter(({ id, revision }) => byId.get(id)?.label.revision !== revision)
      .map(async (label) => {
        const content = v.parse(schema, await get(label.id));
        if (stored.get(label.id) === label.revision) byId.set(label.id, { label, content });
      });
    return readings.length ? trackBriefly(Promise.allSettled(readings)) : Promise.resolve();
  }
  effect(() => void readChanges());

  const isRead = signal(false);
  const read = Promise.race([listed.then(readChanges, () => {}), patience()]).then(() => {
    isRead.value = true;
  });

  return {
    /** The latest first. */
    items: computed(() =>
      [...byId.rows.value.values()].sort((a, b) => b.label.editedAt - a.label.editedAt),
    ),
    read,
    isRead,
    keep(about: Partial<Label>, content: Content, isStored = true): void {
      const label = v.parse(Label, { editedAt: Date.now(), ...about, kind, revision: newId() });
      batch(() => {
        byId.set(label.id, { label, content });
        if (isStored && !isPreview) put(label, content);
      });
    },
    forget({ label }: Item<Content>): Promise<void> {
      byId.set(label.id);
      return remove(label.id);
    },
  };
}

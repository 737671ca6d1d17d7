// Every tokenizer that can be chosen without opening a file.
import { computed } from "@preact/signals";
import { site } from "../site";
import { isSameSource, namedApart, recentTokenizers } from "./recent";
import type { FileSource, Snapshot } from "./schema";
import { shelf } from "./shelf";
import { takeSnapshot } from "./snapshot";
import { tokenizer, tokenizerName } from "./tokenizer";
import { work } from "./work";

interface Choice {
  /** Stands for it in `work.rivals`, and so in links and saved work. */
  key: string;
  name: string;
  group: string;
  source: FileSource;
}

const presets = site.tokenizers.map<Choice>(({ id, name, course }) => ({
  key: id,
  name,
  group: course ? "Your course" : "Ready-made",
  source: { kind: "preset", id },
}));

const recentKey = (source: FileSource) =>
  `recent:${source.kind === "url" ? source.url : tokenizerName(source)}`;

export const choices = computed<Choice[]>(() => {
  const shelved = shelf.value.map((item) => ({
    ...item,
    key: `shelf:${item.name}`,
    group: "Your shelf",
  }));
  const recent = recentTokenizers.value
    .map((source) => ({
      key: recentKey(source),
      name: tokenizerName(source),
      group: "Recent",
      source,
    }))
    .filter(
      ({ name, source }) =>
        !shelved.some((item) => item.name === name && isSameSource(item.source, source)),
    );
  return [...recent, ...shelved, ...presets];
});

export const currentChoice = computed(() => {
  const { name, source } = tokenizer.value;
  const same = choices.value.filter((choice) => isSameSource(choice.source, source));
  return same.find((choice) => choice.name === name) ?? same.at(0);
});

export const candidates = computed(() =>
  choices.value.filter((choice) => choice !== currentChoice.value),
);

/** Those that the tokenizer in use is compared with. */
export const rivals = computed(() =>
  candidates.value.filter(({ key }) => work.rivals.value.includes(key)),
);

/** The state as others should get it: of the user's own other tokenizers, only the rivals. */
export function snapshotToShare(): Snapshot {
  const snapshot = takeSnapshot();
  const recent: FileSource[] = [];
  const keys = rivals.value.map(({ key, source }) => {
    if (source.kind === "preset") return key;
    const own = namedApart(source, recent);
    recent.push(own);
    return recentKey(own);
  });
  return { ...snapshot, recent, work: { ...snapshot.work, rivals: keys } };
}

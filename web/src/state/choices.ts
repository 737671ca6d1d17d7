// Every tokenizer that can be chosen without opening a file.
import { computed } from "@preact/signals";
import { site } from "../site";
import { shelf } from "./shelf";
import { type FileSource, recentTokenizers, tokenizer } from "./tokenizer";

export interface Choice {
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

export const choices = computed<Choice[]>(() => {
  const shelved = shelf.value.flatMap(({ name, source }) =>
    source.kind === "recipe" ? [] : [{ key: `shelf:${name}`, name, group: "Your shelf", source }],
  );
  const recent = recentTokenizers.value
    .filter(({ source }) => !shelved.some((item) => item.source === source))
    .map(({ held, name, source }) => ({ key: held.key, name, group: "Recent", source }));
  return [...recent, ...shelved, ...presets];
});

export const currentChoice = computed(() => {
  const { source } = tokenizer.value;
  return choices.value.find((choice) =>
    source.kind === "preset" ? choice.key === source.id : choice.source === source,
  );
});

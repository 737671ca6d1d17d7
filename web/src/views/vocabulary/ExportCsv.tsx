import { useSignal, useSignalEffect } from "@preact/signals";
import { ask } from "../../python/ask";
import type { Requests } from "../../python/messages";
import { attempt } from "../../state/activity";
import { mergesInUse } from "../../state/encoding";
import type { useCorpusFrequencies } from "../../state/frequencies";
import { readyTokenizer } from "../../state/tokenizer";
import { Button } from "../../ui/controls";
import { saveFile } from "../../ui/saveFile";

/** Pressed while the frequencies are being counted, it waits for them. */
export function ExportCsv({ counting, countedCorpus }: ReturnType<typeof useCorpusFrequencies>) {
  const isWaiting = useSignal(false);
  const hasFailed = counting.error.value && !counting.busy.value;
  useSignalEffect(() => {
    const [by, corpus] = [readyTokenizer.value, countedCorpus()];
    if (!isWaiting.value || !by || !corpus) return;
    isWaiting.value = false;
    save({ tokenizer: by.held, corpus });
  });
  const press = () => {
    const by = readyTokenizer.peek();
    if (hasFailed && by) save({ tokenizer: by.held });
    isWaiting.value = !hasFailed;
  };
  const label = isWaiting.value ? "Counting, then exporting…" : "Export CSV";
  return (
    <Button icon="download" onClick={press}>
      {hasFailed ? "Export CSV without frequencies" : label}
    </Button>
  );
}

function save(args: Requests["vocabulary_csv"]["args"]): void {
  const merges = mergesInUse.peek();
  attempt("csv", async () => saveFile(await ask("vocabulary_csv", { ...args, merges })));
}

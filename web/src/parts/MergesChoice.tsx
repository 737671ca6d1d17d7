// Where a tokenizer leaves the page: as the merge slider shows it, or with all its merges.
import { type Signal, useSignal } from "@preact/signals";
import { counted, whole } from "../format";
import { mergesInUse } from "../state/encoding";
import { shortened } from "../state/loading";
import { useQuery } from "../state/query";
import { readyTokenizer, tokenizer } from "../state/tokenizer";
import { bound, Segmented } from "../ui/controls";

type Part = "first" | "all";

export function useTaken() {
  const part = useSignal<Part>("first");
  const taken = useQuery((call) => {
    const [ready, merges] = [readyTokenizer.value, mergesInUse.value];
    if (!ready) return undefined;
    const isWhole = merges === null || part.value === "all";
    return isWhole ? Promise.resolve(ready) : shortened(ready, merges, call);
  });
  return { part, taken };
}

export function MergesChoice({ of: part }: { of: Signal<Part> }) {
  if (mergesInUse.value === null) return null;
  const options = {
    first: `The first ${counted(mergesInUse.value, "merge")}, as on the page`,
    all: `All ${whole(tokenizer.value.info.mergeCount)}`,
  };
  return (
    <div class="row">
      <Segmented label="Merges to take" options={options} {...bound(part)} />
    </div>
  );
}

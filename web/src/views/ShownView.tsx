import type { FunctionComponent } from "preact";
import type { Ability } from "../python/messages";
import { readyTokenizer } from "../state/tokenizer";
import { lazy } from "../ui/lazy";
import { Empty } from "../ui/notices";
import { Encode } from "./encode/Encode";
import { VIEW_ENTRIES, VIEWS, type View } from "./registry";

const WITHOUT: Record<Ability, string> = {
  merges: "has no merges. Choose a BPE tokenizer, or train one",
};

function componentOf(view: View): FunctionComponent {
  const { load } = VIEW_ENTRIES[view];
  return load ? lazy(load) : Encode;
}

const COMPONENTS = Object.fromEntries(VIEWS.map((view) => [view, componentOf(view)]));

/** The view, or why the tokenizer in use cannot have it. */
export function ShownView({ view }: { view: View }) {
  const tokenizer = readyTokenizer.value;
  const lack = VIEW_ENTRIES[view].needs?.find((need) => !tokenizer?.info.abilities.includes(need));
  if (tokenizer && lack) {
    return (
      <Empty>
        {tokenizer.name} {WITHOUT[lack]}.
      </Empty>
    );
  }
  const Shown = COMPONENTS[view];
  return <Shown />;
}

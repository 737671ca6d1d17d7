import type { FunctionComponent } from "preact";
import { ask } from "../python/ask";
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
  const { load, request } = VIEW_ENTRIES[view];
  if (!load) return Encode;
  return lazy(() => {
    // If this fails, so will the view's own request, and that is where it is reported.
    if (request) ask("prepare", { request }).catch(() => {});
    return load();
  });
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

import { batch } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { ask } from "../../python/ask";
import { encoding } from "../../state/encoding";
import { offeredViews } from "../../state/presentation";
import { useQuery } from "../../state/query";
import { work } from "../../state/work";
import { TokenFacts } from "../../tokens/TokenFacts";
import { Button, CloseButton, into } from "../../ui/controls";
import { active, pinned, pinnedIn } from "./selection";

const showTree = (id: number) =>
  batch(() => {
    work.treeToken.value = id;
    work.view.value = "vocabulary";
  });

/** On a short screen the inspector floats, and may land on the very token that was tapped. */
function uncoverPinned(inspector: HTMLElement | null): void {
  const pane = document.querySelector(".pane:focus");
  const token = pane && pinnedIn(pane);
  if (!token || !inspector) return;
  const overlap = token.getBoundingClientRect().bottom - inspector.getBoundingClientRect().top;
  if (overlap > 0) scrollBy(0, overlap + 16);
}

export function Inspector() {
  const token = useQuery((call) => {
    const shown = encoding.value.value;
    const id = active.value === null ? undefined : shown?.ids[active.value];
    if (!shown || id === undefined) return undefined;
    return ask("token", { tokenizer: shown.by.held, id }, call);
  }).value.value;
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => uncoverPinned(box.current), [token]);
  return (
    <div
      class={`inspector ${pinned.value === null ? "" : "pinned"}`}
      role="status"
      data-testid="inspector"
      ref={box}
    >
      {token ? (
        <TokenFacts of={token}>
          {token.number &&
            pinned.value === active.value &&
            offeredViews.value.includes("vocabulary") && (
              <Button class="link" onClick={() => showTree(token.token.id)}>
                show the merge tree
              </Button>
            )}
        </TokenFacts>
      ) : (
        <p class="hint">
          Point at a token or an id, tap it, or walk through them with <kbd>←</kbd> <kbd>→</kbd> to
          see its bytes and its parts.
        </p>
      )}
      {pinned.value !== null && (
        <CloseButton label="Close the token" onClick={() => into(pinned)(null)} />
      )}
    </div>
  );
}

import type { FunctionComponent } from "preact";
import { VIEW_NAMES } from "../names";
import { currentView, offeredViews } from "../state/options";
import type { View } from "../state/schema";
import { work } from "../state/work";
import { Button, into } from "../ui/controls";
import { lazy } from "../ui/lazy";
import { Encode } from "../views/encode/Encode";

const VIEW_OF: Record<View, FunctionComponent> = {
  encode: Encode,
  steps: lazy(async () => (await import("../views/steps/Steps")).Steps),
  trace: lazy(async () => (await import("../views/trace/Trace")).Trace),
  vocabulary: lazy(async () => (await import("../views/vocabulary/Vocabulary")).Vocabulary),
  size: lazy(async () => (await import("../views/size/Size")).Size),
  compare: lazy(async () => (await import("../views/compare/Compare")).Compare),
  homework: lazy(async () => (await import("../views/homework/Homework")).Homework),
  lessons: lazy(async () => (await import("../views/lessons/Lessons")).Lessons),
};

const show = into(work.view);

function moveByKey(event: KeyboardEvent): void {
  const views = offeredViews.peek();
  const at = views.indexOf(currentView.peek());
  const to = { ArrowRight: (at + 1) % views.length, ArrowLeft: at - 1, Home: 0, End: -1 }[
    event.key
  ];
  const view = to !== undefined && views.at(to);
  if (!view) return;
  event.preventDefault();
  show(view);
  document.getElementById(`tab-${view}`)?.focus();
}

export function Tabs() {
  const current = currentView.value;
  const Shown = VIEW_OF[current];
  const hasTabs = offeredViews.value.length > 1;
  return (
    <>
      {hasTabs && (
        <div role="tablist" aria-label="Views" onKeyDown={moveByKey}>
          {offeredViews.value.map((view) => (
            <Button
              key={view}
              id={`tab-${view}`}
              role="tab"
              aria-selected={view === current}
              aria-controls="view"
              tabIndex={view === current ? 0 : -1}
              onClick={() => show(view)}
            >
              {VIEW_NAMES[view]}
            </Button>
          ))}
        </div>
      )}
      <div
        id="view"
        class="view stack"
        {...(hasTabs && { role: "tabpanel", "aria-labelledby": `tab-${current}` })}
      >
        <h2 class="unseen">{VIEW_NAMES[current]}</h2>
        <Shown />
      </div>
    </>
  );
}

// What the page says about saved work without being asked.
import { useSignal } from "@preact/signals";
import { ProblemAt } from "../parts/notices";
import { carryToOwnTab, mayBeForgotten } from "../state/carrying";
import { arrival, earlierWork, workToResume } from "../state/earlier";
import { restore } from "../state/routing";
import { corpusName } from "../state/sources";
import { saveFailure, writeAgain } from "../state/stored/records";
import { interruptedTraining, train } from "../state/training";
import { work } from "../state/work";
import { Button, CloseButton, into, onePress } from "../ui/controls";
import { opens } from "../ui/Dialog";

const WHY_NOT_SHOWN: Record<string, string> = {
  "started over": "What you had is kept under Earlier work.",
  replaced: "The page around this one has changed the text. What you had is kept.",
  late: "Your saved work has now loaded. It is kept under Earlier work.",
};

export function ResumeOffer() {
  if (!arrival.value) return null;
  const [label, { place, saved }] = [workToResume.value, arrival.value];
  if (saved === "waiting") {
    return (
      <p class="note" role="status">
        Your saved work is still loading, since this browser's storage is busy. Nothing that you do
        meanwhile replaces it.
      </p>
    );
  }
  if (!label) return null;
  return (
    <p class="note row" role="status">
      <span class="grow">
        {WHY_NOT_SHOWN[saved] ?? "You have worked here before. That work is kept."}
      </span>
      <Button class="small" onClick={() => restore(label)}>
        Resume my work
      </Button>
      <CloseButton label="Not now" onClick={() => into(arrival)({ place, saved: "declined" })} />
    </p>
  );
}

export function InterruptedTraining() {
  const recipe = interruptedTraining.value;
  if (!recipe) return null;
  return (
    <p class="note row" role="status">
      <span class="grow">
        The training on <bdi>{corpusName(recipe.corpus)}</bdi> was interrupted, unless another tab
        is running it.
      </span>
      <Button class="small" onClick={() => train(recipe)}>
        Train again
      </Button>
      <Button class="small" onClick={() => into(work.unfinished)(null)}>
        Leave it
      </Button>
    </p>
  );
}

function ShownFailure({ isFull }: { isFull: boolean }) {
  const isDismissed = useSignal(false);
  return (
    <div class={`note row unsaved ${isDismissed.value ? "" : "sticky"}`} role="status">
      <span class="grow">
        <b>Not saved.</b> This browser's storage is {isFull ? "full" : "off or failing"}, so a
        reload will not keep your work. Download what you need.
      </span>
      {isFull && earlierWork.value.length > 0 && (
        <Button class="small" onClick={opens("earlier")}>
          Make room
        </Button>
      )}
      <Button class="small" onClick={() => writeAgain()}>
        Save again
      </Button>
      {!isDismissed.value && (
        <CloseButton label="Move out of the way" onClick={() => into(isDismissed)(true)} />
      )}
    </div>
  );
}

function ForgetfulFrame() {
  const isCarried = useSignal(false);
  const carry = async () => {
    isCarried.value = await carryToOwnTab();
  };
  return (
    <div class="note row unsaved" role="status">
      <span class="grow">
        {isCarried.value
          ? "Your work is now in the playground's own tab. Later changes here may be lost."
          : "This browser may forget this frame's work when you quit it."}
      </span>
      <Button class="small" {...onePress(carry)}>
        Keep it in its own tab
      </Button>
      <ProblemAt place="carrying" />
    </div>
  );
}

/** A failure stays in view wherever the page is scrolled to, until the user has read it. */
export function SaveFailure() {
  if (saveFailure.value) return <ShownFailure isFull={saveFailure.value === "full"} />;
  return mayBeForgotten.value ? <ForgetfulFrame /> : null;
}

import { Fragment } from "preact";
import { Busy } from "../../parts/notices";
import { verb } from "../../state/changing";
import { isLocked } from "../../state/presentation";
import { type Change, isEqual } from "../../state/sources";
import { readyTokenizer, type Tokenizer, tokenizerLoading } from "../../state/tokenizer";
import { isDraftWaiting, training } from "../../state/training";
import { work } from "../../state/work";
import { Button } from "../../ui/controls";
import { Gain } from "./Gain";
import { HandOver } from "./HandOver";

const EXTENDING = "Its training goes on with your corpus, and every old id keeps its meaning.";
const PRUNING =
  "The tokens that your corpus needs least are removed. Every text can still be encoded.";

function fillPanel(change: Change): void {
  work.change.value = change;
  // On a phone the panel is out of sight, and the focus brings it into view.
  requestAnimationFrame(() => document.querySelector<HTMLElement>(".panel select")?.focus());
}

function Offers({ of: { source, info, name, recipe } }: { of: Tokenizer }) {
  const change = work.change.value;
  const isWaiting = change && isDraftWaiting.value && isEqual(change.base, source);
  const offer = (action: Change["action"], size: number, label: string, about: string) => (
    <div class="stack tight">
      <p>
        <Button onClick={() => fillPanel({ base: source, action, size: String(size), split: "" })}>
          {label}
        </Button>
      </p>
      <p>{about}</p>
    </div>
  );
  return (
    <section class="stack tight">
      <h3>
        {recipe?.change ? (
          "Change it further"
        ) : (
          <>
            Fit <bdi>{name}</bdi> to a corpus
          </>
        )}
      </h3>
      <div class="columns three">
        {offer("extend", 2000, "Extend it…", EXTENDING)}
        {offer("prune", Math.ceil(info.vocabSize / 2), "Prune it…", PRUNING)}
      </div>
      {isWaiting && (
        <p class="note" role="status">
          Now choose the corpus in the panel, and press {verb.value}.
        </p>
      )}
    </section>
  );
}

export function Extend() {
  const ready = readyTokenizer.value;
  if (training.value) return <Busy progress={training.value} />;
  if (!ready) {
    return tokenizerLoading.error.value ? null : (
      <Busy progress={tokenizerLoading.progress.value} />
    );
  }
  const change = ready.recipe?.change;
  return (
    <>
      {change && (
        <Fragment key={ready.held.key}>
          <Gain />
          <HandOver of={ready} />
        </Fragment>
      )}
      {!isLocked.value && <Offers of={ready} />}
    </>
  );
}

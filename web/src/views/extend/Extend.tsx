import { Busy } from "../../parts/notices";
import { extension } from "../../state/changing";
import { isLocked } from "../../state/presentation";
import type { Change } from "../../state/sources";
import { readyTokenizer, type Tokenizer, tokenizerLoading } from "../../state/tokenizer";
import { training } from "../../state/training";
import { work } from "../../state/work";
import { Button } from "../../ui/controls";
import { Gain } from "./Gain";
import { HandOver } from "./HandOver";

function fillPanel(change: Change): void {
  work.change.value = change;
  // On a phone the panel is out of sight, and the focus brings it into view.
  requestAnimationFrame(() => document.querySelector<HTMLElement>(".panel select")?.focus());
}

function Offers({ of: { source, info, name } }: { of: Tokenizer }) {
  const half = String(Math.max(Math.round(info.vocabSize / 2000) * 1000, 300));
  return (
    <section class="stack tight">
      <h3>
        Fit <bdi>{name}</bdi> to your text
      </h3>
      <div class="columns">
        <div class="stack tight">
          <p>
            Its training goes on with your corpus. Every old id keeps its meaning, so a model that
            uses it needs only a few new rows.
          </p>
          <p>
            <Button onClick={() => fillPanel(extension(source, "2000"))}>Extend it…</Button>
          </p>
        </div>
        <div class="stack tight">
          <p>
            The tokens that your corpus needs least are removed, so a model gets smaller. Every text
            can still be encoded.
          </p>
          <p>
            <Button onClick={() => fillPanel({ ...extension(source, half), action: "prune" })}>
              Prune it…
            </Button>
          </p>
        </div>
      </div>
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
      {change && <Gain key={ready.held.key} />}
      {change && <HandOver of={ready} change={change} />}
      {!isLocked.value && <Offers of={ready} />}
    </>
  );
}

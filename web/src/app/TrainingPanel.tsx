import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { ProblemAt } from "../parts/notices";
import { ReplacedSettings } from "../parts/StateNotices";
import { verb } from "../state/changing";
import { tokenizerName } from "../state/sources";
import { openTokenizer, replaceDraft } from "../state/switching";
import { readyTokenizer } from "../state/tokenizer";
import { cancelTraining, isDraftWaiting, train, training, trainingReport } from "../state/training";
import { work } from "../state/work";
import { Button, into } from "../ui/controls";
import { useDrop } from "../ui/drop";
import { ChangeOptions } from "./ChangeOptions";
import { CorpusPicker } from "./CorpusPicker";
import { CourseNote } from "./CoursePicker";
import { dropOnPanel } from "./dropping";
import { HeldBackFigures } from "./HeldBackFigures";
import { Size, TrainingOptions } from "./TrainingOptions";

function Elapsed({ since }: { since: number }) {
  const now = useSignal(since);
  useEffect(() => {
    const timer = setInterval(() => {
      now.value = performance.now();
    }, 100);
    return () => clearInterval(timer);
  }, []);
  return <span>{(Math.max(now.value - since, 0) / 1000).toFixed(1)} s</span>;
}

function DraftNote() {
  const inUse = readyTokenizer.value;
  if (!inUse || !isDraftWaiting.value) return null;
  const { name, recipe } = inUse;
  return (
    <p class="hint" data-testid="draft">
      Until you press {verb.value}, every view shows <bdi>{name}</bdi>.{" "}
      {recipe && (
        <Button class="link" onClick={() => replaceDraft(recipe)}>
          Show its settings
        </Button>
      )}
    </p>
  );
}

function Report() {
  const { message, unused } = (!training.value && trainingReport.value) || {};
  return (
    <p class="hint" role="status" data-testid="training-report">
      {message}
      {unused && (
        <>
          {" You chose another tokenizer meanwhile. "}
          <Button class="link" onClick={() => openTokenizer(unused.source)}>
            Use {unused.name}
          </Button>
        </>
      )}
    </p>
  );
}

function TrainButton() {
  const running = training.value;
  return (
    <div class="stack tight train">
      <div class="row">
        <Button class="primary grow" data-testid="train" data-part="train" onClick={() => train()}>
          {running ? "Training…" : verb.value}
        </Button>
        {running && (
          <Button data-testid="cancel" onClick={cancelTraining}>
            Cancel
          </Button>
        )}
      </div>
      {running && (
        <>
          <progress aria-label="Training" value={running.fraction} />
          <p class="hint row spread">
            <span>{running.stage}…</span>
            <Elapsed since={running.startedAt} />
          </p>
        </>
      )}
      <Report />
      {!running && <HeldBackFigures />}
      {!running && <DraftNote />}
      <ProblemAt place="train" />
    </div>
  );
}

export function TrainingPanel() {
  const change = work.change.value;
  return (
    <section class="card panel stack" aria-labelledby="train-title" {...useDrop(dropOnPanel)}>
      <div class="row spread">
        <h2 id="train-title">
          {verb.value} {change ? <bdi>{tokenizerName(change.base)}</bdi> : "your own"}
        </h2>
        {isDraftWaiting.value && <span class="badge">Draft</span>}
      </div>
      {!change && <ReplacedSettings />}
      <CorpusPicker />
      {change ? (
        <ChangeOptions change={change} />
      ) : (
        <>
          <Size />
          <CourseNote />
          <TrainingOptions />
        </>
      )}
      <TrainButton />
      {change && (
        <Button class="link" onClick={() => into(work.change)(null)}>
          Train a new tokenizer instead
        </Button>
      )}
    </section>
  );
}

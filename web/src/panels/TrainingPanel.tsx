import { useSignal } from "@preact/signals";
import type { ComponentProps } from "preact";
import { useEffect } from "preact/hooks";
import { SPLIT_NAMES, TIE_NAMES } from "../names";
import type { Form } from "../python/messages";
import { problem } from "../state/activity";
import { dropOnPanel } from "../state/dropping";
import { openTokenizer, replaceDraft } from "../state/switching";
import { readyTokenizer } from "../state/tokenizer";
import { cancelTraining, isDraftWaiting, train, training, trainingReport } from "../state/training";
import { editForm, work } from "../state/work";
import { Button, Select, TextField } from "../ui/controls";
import { useDrop } from "../ui/drop";
import { ProblemAt } from "../ui/notices";
import { CorpusPicker } from "./CorpusPicker";

type SettingProps = { name: keyof Form; place?: string } & Omit<
  ComponentProps<typeof TextField>,
  "value" | "onInput"
>;

const Setting = ({ name, place = name, ...rest }: SettingProps) => (
  <>
    <TextField
      {...rest}
      value={work.form.value[name]}
      invalid={problem.value?.place === place}
      onInput={(value) => editForm({ [name]: value })}
      onEnter={() => train()}
    />
    <ProblemAt place={place} />
  </>
);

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
      Until you press Train, every view shows <bdi>{name}</bdi>.{" "}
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
    <div class="stack tight">
      <div class="row">
        <Button class="primary grow" data-testid="train" onClick={() => train()}>
          {running ? "Training…" : "Train"}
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
      {!running && <DraftNote />}
      <ProblemAt place="train" />
    </div>
  );
}

export function TrainingPanel() {
  const form = work.form.value;
  return (
    <section class="card panel stack" aria-labelledby="train-title" {...useDrop(dropOnPanel)}>
      <div class="row spread">
        <h2 id="train-title">Train your own</h2>
        {isDraftWaiting.value && <span class="badge">Draft</span>}
      </div>
      <CorpusPicker />
      <div class="stack tight">
        <Setting name="vocabSize" label="Vocabulary size" testId="vocab-size" inputMode="numeric" />
        <p class="hint">256 bytes, plus one for each merge.</p>
      </div>
      <Select
        label="Split"
        value={form.split}
        options={{ ...SPLIT_NAMES, custom: "custom pattern…" }}
        onChange={(split) => editForm({ split })}
      />
      {form.split === "custom" && (
        <Setting name="pattern" place="split" label="Pattern" placeholder=" ?\p{L}+|\p{N}" />
      )}
      <Select
        label="Tie rule"
        value={form.tieBreak}
        options={TIE_NAMES}
        onChange={(tieBreak) => editForm({ tieBreak })}
      />
      <details open={["specials", "minCount"].includes(problem.value?.place ?? "") || undefined}>
        <summary>Special tokens, minimum count</summary>
        <div class="stack tight">
          <Setting name="specials" label="Special tokens" rows={2} />
          <p class="hint">
            One a line. To choose an id: <code>{"<pad> = 5000"}</code>
          </p>
          <Setting name="minCount" label="Stop below this pair count" inputMode="numeric" />
        </div>
      </details>
      <TrainButton />
    </section>
  );
}

import { signal } from "@preact/signals";
import { counted, size } from "../../format";
import { running, start, stop } from "../../parts/marking/running";
import { ProblemAt } from "../../parts/notices";
import { ask } from "../../python/ask";
import { DEFAULT_FORM } from "../../python/declared";
import type { LabProgress, LabTasks, LabTokenizer } from "../../python/messages";
import { relay } from "../../runner/exchange";
import { site } from "../../site";
import { filesIn } from "../../state/codeFiles";
import { heldCorpus } from "../../state/corpus";
import { type CorpusSource, corpusName, type Recipe } from "../../state/sources";
import { openTokenizer } from "../../state/switching";
import { work } from "../../state/work";
import { Button, bound, Select } from "../../ui/controls";
import { TimeChart } from "./TimeChart";

const MERGE_COUNTS = { "20": "20", "100": "100", "500": "500" };
const PRESETS = site.corpora.map(({ id }): CorpusSource => ({ kind: "preset", id }));

const corpusChoice = signal<string>();
const mergeCount = signal<keyof typeof MERGE_COUNTS>("100");
const trained = signal<{ code: string; corpus: string; progress: Partial<LabProgress> }>();

async function openLearned(lab: LabTasks, learned: LabTokenizer) {
  const form = {
    ...DEFAULT_FORM,
    vocabSize: String(256 + learned.merges),
    split: lab.split,
    tieBreak: lab.tieBreak,
    specials: "",
  };
  // With the way to train it, Steps can show its merges one by one.
  const recipe: Recipe = { kind: "recipe", corpus: { kind: "text", text: learned.text }, form };
  const source = { kind: "files" as const, name: `Your ${lab.id} code`, files: [learned.file] };
  const whole = learned.firstDifference ? source : { ...source, recipe };
  if (await openTokenizer(whole, { place: "lab-train" })) work.view.value = "encode";
}

function Learned({ lab, of, corpus }: { lab: LabTasks; of: LabTokenizer; corpus: string }) {
  const bytes = new TextEncoder().encode(of.text).length;
  return (
    <div class={`verdict row ${of.firstDifference ? "wrong" : "right"}`}>
      <span class="grow wordy">
        Your code learned {counted(of.merges, "merge")} from the first {size(bytes)} of{" "}
        <bdi>{corpus}</bdi>.{" "}
        {of.firstDifference
          ? `Merge ${of.firstDifference} is the first that differs from ours.`
          : "They are the same as ours."}
      </span>
      <Button onClick={() => openLearned(lab, of)}>Open it in the other views</Button>
    </div>
  );
}

export function Training({ lab, code }: { lab: LabTasks; code: string }) {
  const own = [work.corpus.value, ...work.otherCorpora.value.map(({ corpus }) => corpus)];
  const corpora = [...PRESETS, ...own.filter(({ kind }) => kind !== "preset")];
  const inPanel = corpora.findIndex((each) => corpusName(each) === corpusName(own[0]));
  const choice = corpusChoice.value ?? String(Math.max(inPanel, 0));
  const shown = trained.value?.code === code ? trained.value : undefined;
  const train = () =>
    start("train", async (signal) => {
      const source = corpora[Number(choice)] ?? corpora[0];
      const show = (progress: Partial<LabProgress>) => {
        trained.value = { code, corpus: corpusName(source), progress };
      };
      show({});
      const merges = Number(mergeCount.peek());
      const args = { lab: lab.id, sources: filesIn(code), corpus: heldCorpus(source), merges };
      show(await relay(ask("lab_train", args, { signal }), signal, show));
    });
  return (
    <section class="lab-training stack" aria-label="Train with your code">
      <div class="row inline-fields">
        <h2>Train with your code</h2>
        <Select
          label="Text"
          value={choice}
          options={Object.fromEntries(corpora.map((corpus, index) => [index, corpusName(corpus)]))}
          onChange={(index) => (corpusChoice.value = index)}
        />
        <Select label="Merges" options={MERGE_COUNTS} {...bound(mergeCount)} />
        <Button id="lab-train" class="primary" onClick={running.value === "train" ? stop : train}>
          {running.value === "train" ? "Stop training" : "Train and time it"}
        </Button>
      </div>
      <ProblemAt place="lab-train" />
      {running.value === "train" && <progress aria-label="Training" />}
      {shown?.progress.learned && (
        <Learned lab={lab} of={shown.progress.learned} corpus={shown.corpus} />
      )}
      {shown?.progress.points?.length ? (
        <TimeChart points={shown.progress.points} />
      ) : (
        <p class="hint">
          Your trainer gets ever longer starts of the text, until one takes it over two seconds.
        </p>
      )}
    </section>
  );
}

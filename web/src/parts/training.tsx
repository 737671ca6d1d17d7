// What the views of training share: which training they show, and what to do if there is none.
import { computed } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { whole } from "../format";
import { verb } from "../state/changing";
import { heldCorpus } from "../state/corpus";
import { courseNamed, differsFromCourse } from "../state/courses";
import { isDraftInUse } from "../state/draft";
import { mergesInUse } from "../state/encoding";
import { corpusName, tokenizerName } from "../state/sources";
import {
  isLentToTraining,
  readyTokenizer,
  type Tokenizer,
  tokenizerLoading,
} from "../state/tokenizer";
import { isDraftWaiting, isTraining, train, training, trainingInSteps } from "../state/training";
import { work } from "../state/work";
import { Button, into } from "../ui/controls";
import { MergeSlider } from "./controls";
import { Alert, Busy, Empty } from "./notices";

/** The arguments that name the training of the tokenizer in use. */
export const trainingInUse = computed(() => {
  const recipe = readyTokenizer.value?.recipe;
  return recipe && !recipe.change
    ? { corpus: heldCorpus(recipe.corpus), form: recipe.form }
    : undefined;
});

export function TrainingSettings() {
  const { name, recipe } = readyTokenizer.value ?? {};
  if (!recipe) return null;
  const { change, form } = recipe;
  const corpus = (
    <b>
      <bdi>{corpusName(recipe.corpus)}</bdi>
    </b>
  );
  if (change) {
    return (
      <span data-testid="trained-on">
        These are the merges that <bdi>{tokenizerName(change.base)}</bdi> gained from {corpus}.
      </span>
    );
  }
  const course = courseNamed(form.like);
  const [rule, chosen] =
    form.model === "unigram" ? ["pruning", form.pruning] : ["tie rule", form.tieBreak];
  return (
    <span data-testid="trained-on">
      <bdi>{name}</bdi> was trained on {corpus}{" "}
      {course && !differsFromCourse(form) ? (
        <>
          following <b>{course.title}</b>.
        </>
      ) : (
        <>
          with the split <b>{form.split}</b> and the {rule} <b>{chosen}</b>.
        </>
      )}
    </span>
  );
}

const TrainDraft = ({ look }: { look: string }) => (
  <Button class={look} disabled={isTraining.value} onClick={() => train()}>
    {isTraining.value ? "Training…" : `${verb.value} on ${corpusName(work.corpus.value)}`}
  </Button>
);

function Notices({ of: { name, info } }: { of: Tokenizer }) {
  // A slider that is dragged to its end here must not vanish under the finger.
  const hasLimited = useRef(false);
  hasLimited.current ||= mergesInUse.value !== null;
  return (
    <>
      {isDraftWaiting.value && (
        <p class="note row spread">
          <span>
            The training panel holds a draft. This view still shows <bdi>{name}</bdi>.
          </span>
          <TrainDraft look="small" />
        </p>
      )}
      {hasLimited.current && work.merges.value !== null && !isLentToTraining.value && (
        <div class="note row">
          <MergeSlider />
          <Button class="small" onClick={() => into(work.merges)(null)}>
            Use all {whole(info.mergeCount)}
          </Button>
        </div>
      )}
    </>
  );
}

interface Props {
  children: ComponentChildren;
  /** Whether they can show the new merges of an extended tokenizer. */
  takesExtension?: boolean;
}

/** Its children, if the training of the tokenizer in use is known. */
export function WithTraining({ children, takesExtension }: Props) {
  const ready = readyTokenizer.value;
  if (!ready) {
    if (tokenizerLoading.error.value) return <Empty>This needs a tokenizer.</Empty>;
    return <Busy progress={tokenizerLoading.progress.value} />;
  }
  const failure = trainingInSteps.error.value && <Alert>{trainingInSteps.error.value}</Alert>;
  if (trainingInUse.value || (takesExtension && ready.recipe?.change?.action === "extend")) {
    return (
      <>
        {failure}
        <Notices of={ready} />
        {children}
      </>
    );
  }
  if (training.value) return <Busy progress={training.value} />;
  return (
    <>
      {failure}
      <Empty>
        <span>
          <bdi>{ready.name}</bdi>{" "}
          {ready.recipe
            ? "was made from another tokenizer, so it has no training of its own to show."
            : "was imported, so its training is unknown: the page does not have its corpus."}
        </span>
        {!isDraftInUse.value && <TrainDraft look="primary" />}
      </Empty>
    </>
  );
}

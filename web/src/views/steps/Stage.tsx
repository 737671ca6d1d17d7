// One step of training: the question, its answer, and the corpus.
import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { BarChart } from "../../charts/BarChart";
import { counted, whole } from "../../format";
import { inIdOrder, standing } from "../../parts/leaders";
import { Notes } from "../../parts/notices";
import { trainingInUse } from "../../parts/training";
import type { Leader, ShownStep } from "../../python/messages";
import { work } from "../../state/work";
import { Chip, Pair } from "../../tokens/Chip";
import { Button } from "../../ui/controls";
import { Corpus } from "./Corpus";
import { ReferenceCode } from "./ReferenceCode";
import { SideBySide } from "./SideBySide";

const worth = ({ count, partCounts }: Leader) =>
  partCounts ? count / (partCounts[0] * partCounts[1]) : count;

function Decision({ step }: { step: ShownStep }) {
  const { made, leaders, merges, tied, moreTied, tieRule } = step;
  if (!made) {
    const reason = leaders.length ? "Training is done" : "No pair is left";
    return (
      <div class="decision well" data-part="next-merge" data-testid="decision">
        <p class="headline">{`${reason} after ${counted(merges, "merge")}.`}</p>
        <Notes notes={step.notes} />
      </div>
    );
  }
  return (
    <div class="decision well" data-part="next-merge" data-testid="decision">
      <p class="headline">
        Merge {whole(merges + 1)}: <Pair of={leaders[0].pair} /> → <Chip of={made} />
      </p>
      <p>
        The pair {standing(leaders[0])}, and becomes token {made.id}.{" "}
        {tied > 1 && (
          <>
            <b>{`${moreTied ? "More than " : ""}${tied} pairs tie.`}</b> The rule picks {tieRule}.
          </>
        )}
      </p>
    </div>
  );
}

function Question({ step, onPick }: { step: ShownStep; onPick: (rank: number) => void }) {
  return (
    <div class="decision well" data-part="next-merge">
      <p class="headline">Which pair will merge {whole(step.merges + 1)} join?</p>
      <div class="row guesses">
        {inIdOrder(step.leaders).map(({ pair, rank }) => (
          <Button key={rank} onClick={() => onPick(rank)}>
            <Pair of={pair} />
          </Button>
        ))}
      </div>
    </div>
  );
}

function Feedback({ step, rank, onNext }: { step: ShownStep; rank: number; onNext: () => void }) {
  const leader = step.leaders[rank];
  return (
    <div class={`row spread verdict ${rank ? "" : "right"}`} data-testid="feedback">
      <p role="status">
        <b>{rank === 0 ? "Right." : rank < step.tied ? "Close." : "Not this time."}</b>{" "}
        <Pair of={leader.pair} /> {standing(leader)}
        {rank > 0 && rank < step.tied ? " too, but loses the tie." : "."}
      </p>
      <button type="button" ref={takeFocus} onClick={onNext}>
        Next merge
      </button>
    </div>
  );
}

// The button that was pressed is gone, and a keyboard should not have to start over.
const takeFocus = (button: HTMLElement | null) => button?.focus({ preventScroll: true });

export function Stage({ step }: { step: ShownStep }) {
  const stage = useRef<HTMLDivElement>(null);
  // By the pair, not its rank, so that the answer stays in view under another tie rule.
  const guess = useSignal("");
  const names = step.leaders.map(({ pair }) => `${step.merges} ${pair[0].id} ${pair[1].id}`);
  const rank = names.includes(guess.value) ? names.indexOf(guess.value) : undefined;
  const isHidden = work.predict.value && step.made !== null && rank === undefined;
  const pick = (picked: number) => {
    guess.value = names[picked];
  };
  const next = () => {
    work.step.value = step.merges + 1;
    stage.current?.focus({ preventScroll: true });
  };
  const showsCode = work.showCode.value && trainingInUse.value;
  const hasScores = step.leaders.some(({ score }) => score);
  const rows = step.leaders.map((leader, index) => ({
    label: <Pair of={leader.pair} />,
    values: [worth(leader)],
    fraction: leader.score,
    class: !step.made || index >= step.tied ? "behind" : index ? "tied" : "",
  }));
  return (
    <div class="stack step" ref={stage} tabIndex={-1}>
      {rank !== undefined && <Feedback step={step} rank={rank} onNext={next} />}
      {isHidden ? <Question step={step} onPick={pick} /> : <Decision step={step} />}
      <div class={`columns ${showsCode ? "with-code" : ""}`}>
        {!isHidden && rows.length > 0 && (
          <BarChart
            title={hasScores ? "The pairs with the highest scores" : "The most frequent pairs"}
            category="Pair"
            part="pairs"
            unit={
              hasScores ? "count ÷ the product of its parts’ counts" : "occurrences in the corpus"
            }
            series={[hasScores ? "Score" : "Count"]}
            rows={rows}
          />
        )}
        <Corpus step={step} showsMerge={!isHidden && step.made !== null} />
        {showsCode && <ReferenceCode />}
      </div>
      {trainingInUse.value && (
        <SideBySide
          known={work.predict.value && step.made ? step.merges + Number(!isHidden) : null}
        />
      )}
    </div>
  );
}

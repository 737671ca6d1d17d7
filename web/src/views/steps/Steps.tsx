import { Reply } from "../../parts/notices";
import { TrainingSettings, trainingInUse, WithTraining } from "../../parts/training";
import { ask, type Held } from "../../python/ask";
import type { Call } from "../../python/client";
import { heldCorpus } from "../../state/corpus";
import { mergesInUse } from "../../state/encoding";
import { changeArguments } from "../../state/loading";
import { useQuery } from "../../state/query";
import type { Change } from "../../state/sources";
import { readyTokenizer } from "../../state/tokenizer";
import { work } from "../../state/work";
import { Toggle } from "../../ui/controls";
import { Player } from "./Player";
import { Rounds } from "./Rounds";
import { Stage } from "./Stage";

async function extensionStep(corpus: Held, change: Change, merges: number, call: Call) {
  const args = { ...(await changeArguments(change, call)), corpus, merges };
  return { ...(await ask("extension_step", args, call)), corpus };
}

function Merges() {
  const step = useQuery((call) => {
    const recipe = readyTokenizer.value?.recipe;
    if (recipe?.change?.action === "extend") {
      return extensionStep(heldCorpus(recipe.corpus), recipe.change, work.step.value, call);
    }
    const [training, last] = [trainingInUse.value, mergesInUse.value ?? Number.POSITIVE_INFINITY];
    const merges = Math.min(work.step.value, last);
    if (!training || training.form.model === "unigram") return undefined;
    return ask("step", { ...training, merges }, call).then((reply) => ({
      ...reply,
      total: Math.min(reply.total, last),
      made: merges < last ? reply.made : null,
      corpus: training.corpus,
    }));
  });
  return (
    <Reply to={step}>
      {(now) => (
        <>
          <Player done={now.merges} total={now.total} unit="merges" />
          <Stage key={now.corpus.key} step={now} />
        </>
      )}
    </Reply>
  );
}

export function Steps() {
  const hasRounds = trainingInUse.value?.form.model === "unigram";
  return (
    <WithTraining takesExtension>
      <div class="row spread">
        <p class="hint">
          <TrainingSettings />
        </p>
        <div class="row">
          {!hasRounds && <Toggle of={work.predict}>Let me predict</Toggle>}
          {trainingInUse.value && <Toggle of={work.showCode}>Show the code</Toggle>}
        </div>
      </div>
      {hasRounds ? <Rounds /> : <Merges />}
    </WithTraining>
  );
}

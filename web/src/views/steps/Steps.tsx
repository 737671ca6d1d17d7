import { ask } from "../../python/ask";
import { corpus } from "../../state/corpus";
import { useQuery } from "../../state/query";
import { work } from "../../state/work";
import { Toggle } from "../../ui/controls";
import { Answer } from "../../ui/notices";
import { TrainingSettings } from "../shared";
import { Player } from "./Player";
import { Stage } from "./Stage";

export function Steps() {
  const step = useQuery((call) =>
    ask("step", { corpus: corpus.value, form: work.form.value, merges: work.step.value }, call),
  );
  return (
    <>
      <div class="row spread">
        <p class="hint">
          Training on <TrainingSettings />.
        </p>
        <div class="row">
          <Toggle of={work.predict}>Let me predict</Toggle>
          <Toggle of={work.showCode}>Show the code</Toggle>
        </div>
      </div>
      <Answer to={step}>
        {(now) => (
          <>
            <Player step={now} />
            <Stage step={now} />
          </>
        )}
      </Answer>
    </>
  );
}

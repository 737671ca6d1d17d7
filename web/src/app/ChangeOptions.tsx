// The panel's fields while it extends or prunes.
import { ProblemAt } from "../parts/notices";
import { problem } from "../state/activity";
import type { Change } from "../state/sources";
import { train } from "../state/training";
import { editChange } from "../state/work";
import { Select, TextField } from "../ui/controls";

const SPLITS = {
  "": "as before",
  "gpt2-marks": "as in GPT-2, with whole words",
  "gpt4-marks": "as in GPT-4, with whole words",
  superbpe: "across spaces (SuperBPE)",
};

export function ChangeOptions({ change: { action, size, split } }: { change: Change }) {
  return (
    <div class="stack tight" data-part="size">
      <TextField
        label={action === "extend" ? "New tokens" : "Tokens to keep"}
        value={size}
        inputMode="numeric"
        testId="change-size"
        invalid={problem.value?.place === "size"}
        onChange={(size) => editChange({ size })}
        onEnter={() => train()}
      />
      {action === "extend" && (
        <Select<string>
          label="Split"
          value={split}
          options={SPLITS}
          onChange={(split) => editChange({ split })}
        />
      )}
      <ProblemAt place="size" />
      <p class="hint">A tenth of the corpus is held back, to measure the result on.</p>
    </div>
  );
}

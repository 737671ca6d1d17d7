import { useSignal } from "@preact/signals";
import { TOKENIZER_BYTES } from "../../limits";
import { ask } from "../../python/ask";
import type { NamedBytes } from "../../python/messages";
import { attempt } from "../../state/activity";
import { corpus } from "../../state/corpus";
import { readFiles, textFile } from "../../state/files";
import { useQuery } from "../../state/query";
import { work } from "../../state/work";
import { FileButton, TextField } from "../../ui/controls";
import { useDrop } from "../../ui/drop";
import { Answer, Empty, ProblemAt } from "../../ui/notices";
import { TrainingSettings } from "../shared";
import { Verdict } from "./Verdict";

export function Homework() {
  const opened = useSignal<NamedBytes[] | null>(null);
  const verdict = useQuery((call) => {
    const typed = work.homework.value;
    const files = opened.value ?? (typed.trim() ? [textFile("your list", typed)] : undefined);
    return files && ask("homework", { corpus: corpus.value, form: work.form.value, files }, call);
  });
  const open = (files: File[]) =>
    attempt("homework", async () => {
      opened.value = await readFiles(files, TOKENIZER_BYTES);
    });
  const type = (typed: string) => {
    opened.value = null;
    work.homework.value = typed;
  };
  return (
    <div class="stack" {...useDrop(open)}>
      <p>
        Wrote your own trainer? Hold its merges against ours, on <TrainingSettings />.
      </p>
      <TextField
        label="Your merges, in order"
        rows={6}
        placeholder={"t h\nth e\n\nor from Python: [(116, 104), (256, 101)]"}
        value={work.homework.value}
        onInput={type}
      />
      <div class="row">
        <FileButton testId="homework-file" onFiles={open}>
          Open a file instead
        </FileButton>
        <span class="hint">
          {opened.value
            ? `Checking ${opened.value.map(({ name }) => name).join(" + ")}`
            : "A list of merges, or a tokenizer in any format."}
        </span>
      </div>
      <ProblemAt place="homework" />
      <Answer to={verdict} otherwise={<Empty>The first merge that differs will show here.</Empty>}>
        {(reply) => <Verdict of={reply} />}
      </Answer>
    </div>
  );
}

import { Empty, ProblemAt, Reply } from "../../parts/notices";
import { TrainingSettings, trainingInUse, WithTraining } from "../../parts/training";
import { ask } from "../../python/ask";
import { TOKENIZER_FILE_BYTES } from "../../python/declared";
import { attempt } from "../../state/activity";
import { mergesInUse } from "../../state/encoding";
import { readFiles, textFile } from "../../state/files";
import { assignment } from "../../state/lessons/assignment";
import { isLocked } from "../../state/presentation";
import { useQuery } from "../../state/query";
import { keepAsEarlierWork } from "../../state/saving";
import { type UserWork, work, writeWork } from "../../state/work";
import { Button, FileButton, TextField } from "../../ui/controls";
import { useDrop } from "../../ui/drop";
import { Folded } from "../../ui/Folded";
import { ByHand } from "./ByHand";
import { MarkingOfLists } from "./MarkingOfLists";
import { Verdict } from "./Verdict";

/** Any change closes the file that was open. */
function submit(changes: Partial<UserWork>): void {
  if (work.homeworkFiles.peek().length) keepAsEarlierWork();
  writeWork({ homeworkFiles: [], ...changes });
}

const open = (files: File[]) =>
  attempt("homework", async () => {
    submit({ homeworkFiles: await readFiles(files, TOKENIZER_FILE_BYTES) });
  });

function Submission() {
  const names = work.homeworkFiles.value.map(({ name }) => name).join(" + ");
  return (
    <>
      <TextField
        label="Your merges, in order"
        rows={6}
        placeholder={"t h\nth e\n\nor from Python: [(116, 104), (256, 101)]"}
        value={work.homework.value}
        onChange={(homework) => submit({ homework })}
      />
      <div class="row">
        <FileButton testId="homework-file" onFiles={open}>
          Open a file instead
        </FileButton>
        {names ? (
          <>
            <span>
              Checking <b>{names}</b>, not the box.
            </span>
            <Button class="link" onClick={() => submit({})}>
              Close the file
            </Button>
          </>
        ) : (
          <span class="hint">A list of merges, or a tokenizer in any format.</span>
        )}
      </div>
      <ProblemAt place="homework" />
    </>
  );
}

function AgainstTraining() {
  const verdict = useQuery((call) => {
    const [training, typed] = [trainingInUse.value, work.homework.value];
    const opened = work.homeworkFiles.value;
    if (!training || !(opened.length || typed.trim())) return undefined;
    const files = opened.length ? opened : [textFile("your list", typed)];
    return ask("homework", { ...training, files, merges: mergesInUse.value }, call);
  });
  return (
    <div class="stack" {...useDrop(open)}>
      <WithTraining>
        <p>
          Wrote your own trainer? Hold its merges against ours. <TrainingSettings />
        </p>
        <Submission />
        <Reply to={verdict} otherwise={<Empty>The first merge that differs will show here.</Empty>}>
          {(reply) => <Verdict of={reply} />}
        </Reply>
        {!isLocked.value && (
          <Folded summary="For instructors: mark a whole class">
            <MarkingOfLists />
          </Folded>
        )}
      </WithTraining>
    </div>
  );
}

export function Homework() {
  const open = assignment.value;
  if (open?.rules.kind !== "by hand") return <AgainstTraining />;
  return <ByHand key={open} of={open} rules={open.rules} />;
}

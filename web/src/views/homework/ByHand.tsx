// An assignment's merges by hand: the student's corpus, their list, and its points.
import { useComputed, useSignal } from "@preact/signals";
import { Marking } from "../../parts/marking/Marking";
import { ProblemAt, Reply } from "../../parts/notices";
import { ask } from "../../python/ask";
import type { ByHandRules, HandedIn, Mark, TaskByHand } from "../../python/messages";
import { attempt } from "../../state/activity";
import { textFile } from "../../state/files";
import { earned, isMarkingClass } from "../../state/lessons/assignment";
import { answerTo, noteAnswer, type Outline } from "../../state/lessons/progress";
import { useQuery } from "../../state/query";
import { Button, bound, TextField } from "../../ui/controls";
import { saveFile } from "../../ui/saveFile";
import { Table } from "../../ui/Table";

interface Props {
  of: Outline;
  rules: ByHandRules;
}

const NOBODY = { name: "", platform: null, id: "", is_late: false, file_prefix: "" };

const Corpus = ({ corpus }: TaskByHand) =>
  typeof corpus === "string" ? (
    <pre class="by-hand-corpus" dir="auto">
      {corpus}
    </pre>
  ) : (
    <div class="by-hand-corpus">
      <Table
        label="Your corpus"
        columns={["word", "count"]}
        rows={corpus.map(([word, count]) => [<bdi>{word}</bdi>, count])}
      />
    </div>
  );

function Desk({ of, rules }: Props) {
  const question = of.steps[0].question?.key ?? "";
  // The answer is the very file that is handed in.
  const handIn = useComputed(() => answerTo(of, question)?.given ?? "# name: \n");
  const name = useComputed(() => /^# name: (.*)/.exec(handIn.value)?.[1] ?? "");
  const merges = handIn.value.slice(handIn.value.indexOf("\n") + 1);
  const checked = useSignal<Mark | undefined>(undefined);
  const task = useQuery((call) => ask("task_by_hand", { rules, student: name.value }, call));
  const write = (name: string, merges: string) => {
    noteAnswer(of, question, { given: `# name: ${name}\n${merges}`, tries: 1 });
    [checked.value, earned.value] = [undefined, undefined];
  };
  const check = () =>
    attempt("homework", async () => {
      const text = handIn.peek();
      const file = textFile("your list", text);
      const work = { student: NOBODY, files: [{ ...file, size: file.data.length }], listed: "" };
      const { mark } = await ask("mark_by_hand", { rules, work });
      if (text === handIn.peek()) [checked.value, earned.value] = [mark, { merges: mark.points }];
    });
  const failure = checked.value?.stages[0].failures[0];
  const lacksName = rules.ownWords > 0 && !name.value.trim();
  const isBlank = lacksName || !merges.trim();
  return (
    <div class="stack">
      <div class="row">
        <TextField
          label="Your name or student number"
          value={name.value}
          onChange={(typed) => write(typed, merges)}
        />
      </div>
      {lacksName ? (
        <p class="hint">Your own corpus is made from it, so write it as your instructor asked.</p>
      ) : (
        <Reply to={task}>
          {(found) => (
            <>
              <p>{found.task}</p>
              <Corpus {...found} />
            </>
          )}
        </Reply>
      )}
      <TextField
        label="Your merges, one on each line"
        rows={Math.min(rules.merges + 1, 12)}
        placeholder={"t h\nth e"}
        value={merges}
        onChange={(typed) => write(name.value, typed)}
      />
      <div class="row">
        <Button class="primary" disabled={isBlank} onClick={check}>
          Check
        </Button>
        <Button
          icon="download"
          disabled={isBlank}
          onClick={() => saveFile(textFile("merges.txt", handIn.value))}
        >
          Download, to hand in
        </Button>
        {/* The headline names the first wrong merge, but does not give the right one away. */}
        <span role="status">{failure?.mistake || failure?.sentence || checked.value?.summary}</span>
      </div>
      <ProblemAt place="homework" />
    </div>
  );
}

function Class({ of: { title }, rules }: Props) {
  const names = useSignal("");
  const print = (withAnswers: boolean) => () =>
    attempt("homework", async () =>
      saveFile(await ask("printed_sheets", { title, rules, names: names.value, withAnswers })),
    );
  const markOne = (work: HandedIn, signal: AbortSignal) =>
    ask("mark_by_hand", { rules, work }, { signal });
  return (
    <div class="stack">
      <Marking {...{ title, rules, markOne }}>lists of merges</Marking>
      <h2>On paper</h2>
      {rules.ownWords > 0 && (
        <TextField
          label="The students' names or numbers, one on each line"
          rows={4}
          {...bound(names)}
        />
      )}
      <div class="row">
        <Button icon="download" onClick={print(false)}>
          Sheets to print
        </Button>
        <Button icon="download" onClick={print(true)}>
          Answers to print
        </Button>
      </div>
      <ProblemAt place="homework" />
    </div>
  );
}

export const ByHand = (props: Props) =>
  isMarkingClass.value ? <Class {...props} /> : <Desk {...props} />;

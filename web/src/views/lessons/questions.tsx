// The kinds of question. Each but the free text takes an answer, marks it, and says why.
import { useSignal, useSignalEffect } from "@preact/signals";
import type { ComponentChildren, FunctionComponent } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { inIdOrder, standing } from "../../parts/leaders";
import { Alert, Reply } from "../../parts/notices";
import { ask } from "../../python/ask";
import type { Question } from "../../python/messages";
import { messageOf, track } from "../../state/activity";
import { resultOf, savedCode } from "../../state/code";
import { filesIn } from "../../state/codeFiles";
import { heldCorpus } from "../../state/corpus";
import { type Answer, asWork } from "../../state/lessons/progress";
import { changedSettings } from "../../state/lessons/setup";
import { useQuery } from "../../state/query";
import { recipeOf } from "../../state/sources";
import { type UserWork, work } from "../../state/work";
import { Pair, spoken } from "../../tokens/Chip";
import { Button, into, TextField } from "../../ui/controls";
import { Inline, Prose, plainText } from "./Prose";
import type { Values } from "./values";

interface Props {
  question: Question;
  page: UserWork;
  values: Values;
  answer?: Answer;
  note: (change: Partial<Answer>) => void;
  /** At a task: the student's page, and the place of the example that it is like. */
  attempt: { page: UserWork; example?: number } | null;
}

const Verdict = ({ isRight, children }: { isRight: boolean; children: ComponentChildren }) => (
  <div class={`verdict ${isRight ? "right" : ""}`} data-testid="lesson-verdict">
    {children}
  </div>
);

const rightValue = ({ question, values }: Props) => values[question.formula ?? -1];

/** After the right answer, the others can still be picked, to read why they are wrong. */
function usePick({ answer, note }: Props, right: number | undefined) {
  const looked = useSignal<number | undefined>(undefined);
  const picked = answer?.isRight ? (looked.value ?? answer.picked) : answer?.picked;
  const button = (index: number, given: string) => ({
    "aria-pressed": index === picked,
    class: index === right && (answer?.isRight || answer?.sawAnswer) ? "right" : "",
    disabled: right === undefined,
    onClick: () => {
      if (answer?.isRight) looked.value = index;
      else if (index !== picked) note({ given, picked: index, isRight: index === right });
    },
  });
  return { picked, button };
}

function Choice(props: Props) {
  const { options = [], right: ticked } = props.question;
  const number = ticked ?? rightValue(props)?.number;
  const right = number === undefined ? undefined : number - 1;
  const { picked, button } = usePick(props, right);
  if (right !== undefined && !options[right]) {
    return <Alert>The lesson's formula gives {number}, and there is no such choice.</Alert>;
  }
  return (
    <>
      <div class="options">
        {options.map(({ label }, index) => (
          <Button dir="auto" {...button(index, plainText(label, props.values))}>
            <span>
              <Inline of={label} />
            </span>
          </Button>
        ))}
      </div>
      <div role="status">
        {picked !== undefined && right !== undefined && (
          <Verdict isRight={picked === right}>
            <b>{picked === right ? "Right." : "Not this one."}</b>
            <Prose of={options[picked]?.feedback ?? []} />
          </Verdict>
        )}
      </div>
    </>
  );
}

function NumberQuestion(props: Props) {
  const { question, answer, note } = props;
  const expected = rightValue(props);
  const typed = useSignal<string | undefined>(undefined);
  const said = useSignal("");
  const text = answer?.isRight ? answer.given : (typed.value ?? answer?.given ?? "");
  const check = async () => {
    if (expected?.number === undefined || answer?.isRight) return;
    const args = { typed: text, answer: expected.number, within: question.within ?? null };
    try {
      const { read, verdict } = await track(ask("mark_number", args));
      said.value = verdict === "right" ? "" : `${read} is too ${verdict}.`;
      if (read !== answer?.given) note({ given: read, isRight: verdict === "right" });
    } catch (error) {
      said.value = messageOf(error);
    }
  };
  const exact = expected && `The answer is ${expected.text}.`;
  return (
    <>
      <div class="row inline-fields">
        <TextField
          label="Your answer"
          inputMode="decimal"
          value={text}
          readOnly={answer?.isRight}
          onChange={into(typed)}
          onEnter={check}
        />
        {!answer?.isRight && (
          <Button class="small" disabled={expected?.number === undefined} onClick={check}>
            Check
          </Button>
        )}
      </div>
      <div role="status">
        {answer?.isRight ? (
          <Verdict isRight>
            <b>Right.</b> {expected?.text !== answer.given && exact}
          </Verdict>
        ) : (
          (said.value || answer?.sawAnswer) && (
            <Verdict isRight={false}>
              {said.value} {answer?.sawAnswer && exact}
            </Verdict>
          )
        )}
      </div>
    </>
  );
}

function NextMerge(props: Props) {
  const { page, answer } = props;
  const step = useQuery((call) => {
    const recipe = recipeOf(page.tokenizer);
    if (!recipe) return Promise.reject(new Error("This question needs a corpus to train on."));
    const args = { corpus: heldCorpus(recipe.corpus), form: recipe.form, merges: page.step };
    return ask("step", args, call);
  });
  const { picked, button } = usePick(props, 0);
  const isKnown = answer?.isRight || answer?.sawAnswer;
  useLayoutEffect(() => void (isKnown && into(work.predict)(false)), [isKnown]);
  return (
    <Reply to={step}>
      {({ made, leaders, tied, tieRule }) => {
        if (!made) return <Alert>Training is over at this step, so there is no next merge.</Alert>;
        const leader = leaders[picked ?? -1];
        return (
          <>
            <div class="row options pairs">
              {inIdOrder(leaders).map(({ pair, rank }) => (
                <Button {...button(rank, pair.map(({ text }) => spoken(text)).join(" + "))}>
                  <Pair of={pair} />
                </Button>
              ))}
            </div>
            <div role="status">
              {leader && picked !== undefined && (
                <Verdict isRight={picked === 0}>
                  <b>{picked === 0 ? "Right." : picked < tied ? "Close." : "Not this one."}</b>{" "}
                  <Pair of={leader.pair} /> {standing(leader)}.{" "}
                  {picked >= tied && "Another pair does better."}
                  {picked < tied && tied > 1 && `It is a tie, and the rule picks ${tieRule}.`}
                </Verdict>
              )}
            </div>
          </>
        );
      }}
    </Reply>
  );
}

const Watched = ({ answer, children }: { answer?: Answer; children: ComponentChildren }) => (
  <div role="status">
    {answer?.isRight ? (
      <Verdict isRight>
        <b>Done.</b>
      </Verdict>
    ) : (
      <p class="hint">{children}</p>
    )}
  </div>
);

const hasLooseEnd = (page: UserWork, start: UserWork) =>
  Object.entries(changedSettings(page, start)).some(
    ([name, text]) => /^text\d?$/.test(name) && /\s$/.test(text ?? ""),
  );

function Task({ question, page, answer, attempt }: Props) {
  const example = question.examples?.[(answer?.isRight ? answer.picked : attempt?.example) ?? -1];
  if (example?.feedback.length && example.passes === !!answer?.isRight) {
    return (
      <div role="status">
        <Verdict isRight={example.passes}>
          <b>{example.passes ? "Done." : "Not done yet."}</b>
          <Prose of={example.feedback} />
        </Verdict>
      </div>
    );
  }
  return (
    <Watched answer={answer}>
      Not done yet.{" "}
      {attempt && hasLooseEnd(attempt.page, page)
        ? "Your text ends with a space or a new line, which may count too."
        : "The page checks it as you work."}
    </Watched>
  );
}

function LabStage({ question: { stage = "" }, answer, note }: Props) {
  useSignalEffect(() => {
    if (resultOf(stage) !== "pass") return;
    const files = filesIn(savedCode(stage.split("/")[0]) ?? "");
    note({ given: "passed", isRight: true, work: asWork(files) });
  });
  const result = resultOf(stage);
  return (
    <Watched answer={answer}>
      {result && result !== "not written"
        ? "This stage does not pass yet. The lab says why."
        : "Write your code in the lab, and press Run."}
    </Watched>
  );
}

const FreeText = ({ answer, note }: Props) => (
  <>
    <TextField
      label="Your answer"
      rows={4}
      value={answer?.given ?? ""}
      onChange={(given) => note({ given, tries: Number(given.trim() !== "") })}
    />
    <p class="hint">It is saved as you type, and handed in with your answers. It is not marked.</p>
  </>
);

export const KINDS: Record<Question["kind"], FunctionComponent<Props>> = {
  choice: Choice,
  number: NumberQuestion,
  merge: NextMerge,
  task: Task,
  lab: LabStage,
  text: FreeText,
};

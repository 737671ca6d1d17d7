// One step: its text, and its question with the hint and the explanation.
import { useComputed, useSignal, useSignalEffect } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Alert, Failed } from "../../parts/notices";
import type { OpenLesson } from "../../state/lessons/library";
import { type Answer, answerTo, asWork, noteAnswer } from "../../state/lessons/progress";
import { changedSettings, wholeSetup } from "../../state/lessons/setup";
import { isEqual } from "../../state/sources";
import type { UserWork } from "../../state/work";
import { Button, into } from "../../ui/controls";
import { exampleFor } from "./examples";
import { Prose, StepValues } from "./Prose";
import { KINDS } from "./questions";
import { showPage } from "./stepping";
import { useFixedValues, useLiveValues } from "./values";

const GIVEN_CHARACTERS = 500;

/** What the student changed to do a task, such as "text: 猫; merges: 3". */
function changes(page: UserWork, start: UserWork): string {
  const settings = Object.entries(changedSettings(page, start));
  const chat = isEqual(page.chat, start.chat) ? [] : page.chat;
  const lines = [...settings, ...chat.map(({ role, content }) => [role, content])];
  const text = lines.map((line) => line.join(": ")).join("; ");
  return [...text].slice(0, GIVEN_CHARACTERS).join("");
}

/** Scrolls the lesson to the end of the feedback, as far as the student's answer stays in view. */
function showFeedback(question: HTMLElement): void {
  const pane = question.parentElement as HTMLElement;
  const { top, bottom } = pane.getBoundingClientRect();
  const box = (selector: string) => question.querySelector(selector)?.getBoundingClientRect();
  const verdict = box("[role=status]");
  if (!verdict) return;
  const given = box("[aria-pressed=true], input") ?? verdict;
  const wanted = Math.min(question.getBoundingClientRect().bottom - bottom, given.top - top - 4);
  const needed = Math.min(verdict.bottom - bottom, verdict.top - top);
  pane.scrollTop += Math.max(wanted, needed, 0);
}

function useFeedbackInView(shown: unknown[]) {
  const element = useRef<HTMLDivElement>(null);
  const isFirst = useRef(true);
  useLayoutEffect(() => {
    if (element.current && !isFirst.current) showFeedback(element.current);
    isFirst.current = false;
  }, shown);
  return element;
}

export function ShownStep({ lesson, index }: { lesson: OpenLesson; index: number }) {
  const [step, page, solution] = [
    lesson.steps[index],
    lesson.pages[index],
    lesson.solutions[index],
  ];
  const { question } = step;
  const saved = useComputed(() => (question ? answerTo(lesson, question.key) : undefined));
  const isRight = useComputed(() => !!saved.value?.isRight);
  const note = (change: Partial<Answer>) => {
    if (question) noteAnswer(lesson, question.key, change);
  };
  const asked = { formulas: step.formulas, address: lesson.address };
  const fixed = useFixedValues(asked, page);
  const live = useLiveValues(asked, () => isRight.value);
  useSignalEffect(() => {
    const found = live.value.value;
    if (!found?.values[question?.formula ?? -1]?.number) return;
    const picked = exampleFor(step, found.page, found.values);
    const sameTokenizer = isEqual(found.page.tokenizer, page.tokenizer);
    const work = asWork({ ...wholeSetup(found.page), sameTokenizer });
    note({ given: changes(found.page, page), isRight: true, values: found.values, picked, work });
  });
  // A page that the student has not touched is no answer.
  const tried = live.value.value && changes(live.value.value.page, page) ? live.value.value : null;
  const attempt = tried && {
    page: tried.page,
    example: exampleFor(step, tried.page, tried.values),
  };
  const wantsHint = useSignal(false);
  const answer = saved.value;
  const isFree = question?.kind === "text";
  const element = useFeedbackInView([!isFree && answer?.at, wantsHint.value]);

  const values = { ...fixed.value.value?.values, ...live.value.value?.values, ...answer?.values };
  const isKnown = answer?.isRight || answer?.sawAnswer;
  const showsHint = !answer?.isRight && (wantsHint.value || (!isFree && !!answer?.tries));
  const showAnswer = () => {
    note({ sawAnswer: true });
    if (solution) showPage(lesson, solution);
  };
  const errors = (of: typeof live) =>
    new Set(Object.values(of.value.value?.values ?? {}).flatMap((value) => value?.error ?? []));
  const begun = isFree ? "written" : "wrong";
  const hasAnswer = !isFree || question.explanation.length > 0;
  const Kind = question && KINDS[question.kind];
  return (
    <StepValues.Provider value={values}>
      <Prose of={step.text} />
      {[fixed, live].map((query) => query.error.value && <Failed query={query} />)}
      {[...errors(fixed)].map((error) => (
        <Alert>A formula of this lesson cannot be worked out. {error}</Alert>
      ))}
      {question && Kind && (
        <div
          ref={element}
          class="question stack"
          data-testid="lesson-question"
          data-kind={question.kind}
          data-value={answer?.isRight ? "right" : answer?.tries ? begun : "unanswered"}
        >
          <div class="prompt">
            <Prose of={question.prompt} />
          </div>
          <Kind {...{ question, page, values, answer, note, attempt }} />
          {[...errors(live)].slice(0, 1).map((error) => (
            <p class="hint">The task cannot be checked on this page. {error}</p>
          ))}
          <div class="feedback" aria-live="polite">
            {isKnown ? (
              <Prose of={question.explanation} />
            ) : (
              showsHint && <Prose of={question.hint} />
            )}
          </div>
          <div class="row">
            {!isKnown && !showsHint && question.hint.length > 0 && (
              <Button class="link" onClick={() => into(wantsHint)(true)}>
                Hint
              </Button>
            )}
            {!answer?.isRight &&
              hasAnswer &&
              (solution || (!!answer?.tries && !answer.sawAnswer)) && (
                <Button class="link" onClick={showAnswer}>
                  {solution ? "Show a solution" : "Show the answer"}
                </Button>
              )}
          </div>
        </div>
      )}
    </StepValues.Provider>
  );
}

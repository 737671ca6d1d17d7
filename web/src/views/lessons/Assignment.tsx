// An assignment beside its work: the instructor's words, and the points so far.
import { batch } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { markedTitle } from "../../parts/marking/sheet";
import { ask } from "../../python/ask";
import type { LabRules } from "../../python/messages";
import {
  assignment,
  earned,
  isMarkingClass,
  type Rules,
  score,
} from "../../state/lessons/assignment";
import type { OpenLesson } from "../../state/lessons/library";
import { currentView, isEmbed, lessonLayout } from "../../state/presentation";
import { useQuery } from "../../state/query";
import { work } from "../../state/work";
import { Button, into } from "../../ui/controls";
import { AssignedLessons, useCountedLessons } from "./AssignedLessons";
import { MarkingOfAnswers } from "./MarkingOfAnswers";
import { Prose } from "./Prose";
import { layoutOf } from "./stepping";

function Stages({ rules }: { rules: LabRules }) {
  const labs = useQuery((call) => ask("lab_tasks", {}, call)).value.value;
  const stages = labs?.find(({ id }) => id === rules.lab)?.stages ?? [];
  return (
    <>
      <ul class="lesson-answers">
        {Object.entries(rules.points).map(([id, most]) => (
          <li>
            <Button class="link" onClick={() => into(work.labStage)(id)}>
              {stages.find((stage) => stage.id === id)?.title ?? id}
            </Button>
            <span class={`hint ${earned.value?.[id] ? "right" : ""}`}>
              {earned.value?.[id] ?? "–"} of {most}
            </span>
          </li>
        ))}
      </ul>
      <p class="hint">
        {rules.allowsAnyTie && "You may break ties by any rule. "}
        {rules.isStrict
          ? "A stage must be right on unusual inputs too."
          : "A stage that passes may still get advice, which costs no points."}
      </p>
    </>
  );
}

interface Props {
  lesson: OpenLesson;
  rules: Rules;
  /** More for instructors. */
  children?: ComponentChildren;
}

export function Assignment({ lesson, rules, children }: Props) {
  const { view } = lesson.pages[0];
  const isOfLessons = rules.kind === "lessons";
  const counted = useCountedLessons(isOfLessons ? rules : undefined, lesson.address);
  useLayoutEffect(() => {
    const open = (shown: typeof assignment.value) =>
      batch(() => {
        assignment.value = shown;
        lessonLayout.value = shown && layoutOf(lesson, 0);
        earned.value = undefined;
        isMarkingClass.value = !!shown && !isOfLessons && markedTitle(rules.kind) === lesson.title;
      });
    open({ ...lesson, rules });
    return () => open(undefined);
  }, [lesson]);
  const show = (isMarking: boolean) => () =>
    batch(() => {
      [isMarkingClass.value, work.view.value] = [isMarking, view];
    });
  const { points, outOf } = score.value;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, also by keyboard
    <div class="lesson-body" tabIndex={0} lang={lesson.language || undefined}>
      <Prose of={lesson.steps[0].text} />
      <div class="question stack" lang="en">
        <p
          class="prompt"
          role="status"
          data-testid="assignment-points"
          hidden={isOfLessons ? !earned.value : isMarkingClass.value}
        >
          {earned.value
            ? `You have ${points} of ${outOf} points.`
            : `Press ${rules.kind === "lab" ? "Run" : "Check"} to see your points, out of ${outOf}.`}
        </p>
        {rules.kind === "lab" && <Stages rules={rules} />}
        {isOfLessons && <AssignedLessons title={lesson.title} of={counted} />}
        {!isOfLessons && (currentView.value !== view || isMarkingClass.value) && (
          <Button onClick={show(false)}>Back to the work</Button>
        )}
      </div>
      {!isEmbed.value && (
        <details class="lesson-tools" lang="en">
          <summary>For instructors</summary>
          <div class="stack tight">
            <div class="row">
              {isOfLessons ? (
                counted.value.value && (
                  <MarkingOfAnswers title={lesson.title} lessons={counted.value.value} />
                )
              ) : (
                <Button class="link" onClick={show(true)}>
                  {rules.kind === "lab" ? "Mark a class" : "Mark a class, or print"}
                </Button>
              )}
            </div>
            {children}
          </div>
        </details>
      )}
    </div>
  );
}

// The Lessons view: the site's lessons, and the ways to bring your own.

import { ProblemAt, Reply } from "../../parts/notices";
import { attempt } from "../../state/activity";
import {
  begunLessons,
  type Listed,
  outlineOf,
  seriesOf,
  siteLessons,
} from "../../state/lessons/library";
import { forgetLesson, type KeptLesson, openedLessons } from "../../state/lessons/opened";
import { answersOf, markedCount, type Outline, rightCount } from "../../state/lessons/progress";
import { isLocked } from "../../state/presentation";
import { useQuery } from "../../state/query";
import { work } from "../../state/work";
import { ConfirmButton } from "../../ui/ConfirmButton";
import { Button, FileButton } from "../../ui/controls";
import { useDrop } from "../../ui/drop";
import { KeptList } from "../../ui/Kept";
import { openLessonFile, reopenLesson, startLesson } from "./entering";
import { HandIn } from "./HandIn";
import { plainText } from "./Prose";
import { write } from "./writing";

const heading = ({ course, day }: Listed) => (course ? "Your course" : day ? `Day ${day}` : "");

function Score({ of }: { of: Outline }) {
  const answers = answersOf(of);
  const right = rightCount(answers);
  return right ? <span class="hint right">{`✓ ${right} of ${markedCount(of)} right`}</span> : null;
}

const Opened = ({ lesson }: { lesson: KeptLesson }) => (
  <li class="row">
    <span class="grow">
      <Button class="link" onClick={() => reopenLesson(lesson)}>
        <bdi>{lesson.title}</bdi>
      </Button>{" "}
      <Score of={lesson} />
    </span>
    <ConfirmButton
      class="small"
      question="Take it off the list?"
      onConfirm={() => attempt("lesson", () => forgetLesson(lesson))}
    >
      Remove
    </ConfirmButton>
  </li>
);

const Cards = ({ of, among }: { of: Listed[]; among: Listed[] }) => (
  <ol class="lessons">
    {of.map((one) => {
      const { id, lesson } = one;
      const index = seriesOf(one, among).indexOf(one);
      return (
        <li key={id}>
          <Button onClick={() => startLesson(id)}>
            <span class={`token chip c${index % 8}`}>{index + 1}</span>
            <b dir="auto">{lesson.title}</b>
            <span class="hint" dir="auto">
              {plainText(lesson.summary)}
            </span>
            <Score of={outlineOf(one)} />
          </Button>
        </li>
      );
    })}
  </ol>
);

function Offered({ all }: { all: Listed[] }) {
  const begun = begunLessons(all);
  const opened = openedLessons.value.map((lesson) => <Opened key={lesson} lesson={lesson} />);
  return (
    <>
      <KeptList title="Lessons that you opened" rows={opened} />
      {[...new Set(all.map(heading))].map((title) => (
        <section class="stack tight">
          {title && <h3>{title}</h3>}
          <Cards of={all.filter((one) => heading(one) === title)} among={all} />
        </section>
      ))}
      {begun.length > 0 && <HandIn title="lessons" lessons={begun} />}
    </>
  );
}

export function Lessons() {
  const lessons = useQuery(siteLessons);
  return (
    <div class="stack" {...useDrop(openLessonFile)}>
      <div class="row">
        <p class="grow wordy">
          Each lesson sets up the page and asks a few questions. Your own work stays as it is.
        </p>
        <FileButton testId="lesson-file" onFiles={openLessonFile}>
          Open a lesson
        </FileButton>
        {!isLocked.value && (
          <Button onClick={() => write()}>
            {work.lessonDraft.value ? "Go on writing" : "Write a lesson"}
          </Button>
        )}
      </div>
      {!work.isWriting.value && <ProblemAt place="lesson" />}
      <Reply to={lessons}>{(all) => <Offered all={all} />}</Reply>
    </div>
  );
}

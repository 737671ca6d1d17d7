// The lesson that the work in hand names.
import { untracked, useSignal, useSignalEffect } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { Busy, Failed } from "../../parts/notices";
import { saveCode, savedCode } from "../../state/code";
import { lessonProgress, resumed } from "../../state/host";
import { score } from "../../state/lessons/assignment";
import { lessonToPlay, type OpenLesson } from "../../state/lessons/library";
import {
  answersOf,
  isProgressRead,
  markedCount,
  resumeAnswers,
  rightCount,
} from "../../state/lessons/progress";
import { isEmbed, offeredViews } from "../../state/presentation";
import { useQuery } from "../../state/query";
import { keepAsEarlierWork } from "../../state/saving";
import { isEqual } from "../../state/sources";
import { work } from "../../state/work";
import { Button, CloseButton, into } from "../../ui/controls";
import { leaveLesson, startLesson } from "./entering";
import { LessonPlayer } from "./LessonPlayer";
import { MarkingOfAnswers } from "./MarkingOfAnswers";
import { Mistakes } from "./Mistakes";
import { Sharing } from "./Sharing";
import { setUp } from "./stepping";
import { selectLine, write } from "./writing";

/** The course site has the latest code of any computer. This browser's becomes earlier work. */
function resumeCode(kept: Record<string, string> = {}): void {
  for (const [lab, code] of Object.entries(kept)) {
    if (code === savedCode(lab)) continue;
    keepAsEarlierWork();
    saveCode(lab, code);
  }
}

function Opened({ lesson }: { lesson: OpenLesson }) {
  const isSharing = useSignal(false);
  const at = work.lessonStep.value;
  useLayoutEffect(() => void (at === null && setUp(lesson)), [at]);
  useSignalEffect(() => {
    const index = work.lessonStep.value;
    if (index === null || !isProgressRead.value) return;
    const kept = resumed.value;
    if (kept) {
      resumed.value = undefined;
      resumeAnswers(lesson, kept.answers);
      untracked(() => resumeCode(kept.code));
      if (kept.step > index + 1) return untracked(() => setUp(lesson, kept.step - 1));
    }
    const [answers, steps] = [answersOf(lesson), lesson.steps.length];
    const place = { step: Math.min(index + 1, steps), steps };
    const [right, questions] = [rightCount(answers), markedCount(lesson)];
    const points = lesson.rules ? score.value : { points: right, outOf: questions };
    if (lesson.rules && !points.outOf) return; // work of no points would count as done
    const marked = { right, questions, ...points };
    const progress = { lesson: lesson.key, title: lesson.title, ...place, ...marked, answers };
    if (!isEqual(progress, lessonProgress.peek())) lessonProgress.value = progress;
  });
  if (at === null) return null;
  const { next } = lesson;
  return (
    <LessonPlayer
      lesson={lesson}
      index={Math.min(at, lesson.steps.length)}
      onStep={into(work.lessonStep)}
      onNextLesson={
        next && offeredViews.value.includes("lessons") ? () => startLesson(next) : undefined
      }
    >
      {!isEmbed.value && (
        <div class="row lesson-tools">
          <Button class="link" onClick={() => into(isSharing)(true)}>
            Share the {lesson.rules ? "assignment" : "lesson"}
          </Button>
          <Button class="link" onClick={() => write(lesson.source)}>
            Edit a copy
          </Button>
          {markedCount(lesson) > 0 && (
            <MarkingOfAnswers title={lesson.title} lessons={[{ lesson, points: null }]} />
          )}
        </div>
      )}
      {isSharing.value && <Sharing lesson={lesson} onClose={() => into(isSharing)(false)} />}
    </LessonPlayer>
  );
}

export function Playing({ name, source }: { name: string; source: string | null }) {
  const read = useQuery((call) => lessonToPlay(name, source, call));
  const result = read.value.value;
  const lesson = result && "pages" in result ? result : undefined;
  const isWaiting = work.lessonStep.value === null && read.busy.value;
  return (
    <section class={`lesson card ${isWaiting ? "waiting" : ""}`} aria-label="Lesson">
      <header>
        <h2>
          {lesson?.origin && <span class="hint">{lesson.origin}</span>}{" "}
          <bdi>{lesson?.title ?? "Lesson"}</bdi>
        </h2>
        {offeredViews.value.includes("lessons") && (
          <CloseButton label="Back to my work" onClick={leaveLesson} />
        )}
      </header>
      {lesson ? (
        <Opened lesson={lesson} />
      ) : (
        <div class="lesson-body">
          {read.busy.value && <Busy />}
          {read.error.value && !read.busy.value && <Failed query={read} />}
          {result && "mistakes" in result && (
            <>
              <p role="alert">
                This lesson has mistakes. Press one to mend it, or tell its author.
              </p>
              <Mistakes
                of={result.mistakes}
                onLine={(line) => {
                  write(result.source);
                  selectLine(line);
                }}
              />
            </>
          )}
        </div>
      )}
    </section>
  );
}

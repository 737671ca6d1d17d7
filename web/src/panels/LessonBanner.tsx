import { LESSONS } from "../state/lessonList";
import { leaveLesson, startLesson } from "../state/lessons";
import { offeredViews } from "../state/options";
import { work } from "../state/work";
import { Button } from "../ui/controls";

export function LessonBanner() {
  const index = LESSONS.findIndex(({ id }) => id === work.lesson.value);
  if (index < 0) return null;
  const [{ title, paragraph, question }, next] = LESSONS.slice(index);
  return (
    <section class="lesson" aria-label="Lesson">
      <div class="row">
        <h2>
          <span class="hint">Lesson {index + 1}</span> {title}
        </h2>
        {offeredViews.value.includes("lessons") && (
          <>
            {next && (
              <Button class="small" onClick={() => startLesson(next.id)}>
                Next lesson
              </Button>
            )}
            <Button class="small" onClick={leaveLesson}>
              Back to my work
            </Button>
          </>
        )}
      </div>
      <p>{paragraph}</p>
      <p class="question">{question}</p>
    </section>
  );
}

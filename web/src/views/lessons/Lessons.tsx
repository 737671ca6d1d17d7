import { LESSONS } from "../../state/lessonList";
import { startLesson } from "../../state/lessons";
import { Button } from "../../ui/controls";

export const Lessons = () => (
  <>
    <p>Each lesson sets up the page and asks one question. Your own work waits for you.</p>
    <ol class="lessons">
      {LESSONS.map(({ id, title, question }, index) => (
        <li key={id}>
          <Button onClick={() => startLesson(id)}>
            <span class={`token chip c${index}`}>{index + 1}</span>
            <b>{title}</b>
            <span class="hint">{question}</span>
          </Button>
        </li>
      ))}
    </ol>
  </>
);

// The sheet of answers that a student hands in.
import { signal, useSignal } from "@preact/signals";
import { ProblemAt } from "../../parts/notices";
import { ask } from "../../python/ask";
import { isFramed } from "../../site";
import { attempt } from "../../state/activity";
import { answersOf, answerTo, type Outline } from "../../state/lessons/progress";
import { Copyable } from "../../ui/Copyable";
import { Button, bound, TextField } from "../../ui/controls";
import { saveFile } from "../../ui/saveFile";

const HEADER = "name,lesson,step,title,kind,status,answer,tries,saw answer,work".split(",");

const student = signal("");

export const fileName = (title: string, ending: string) =>
  (title.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["lesson"]).join("-").slice(0, 60) + ending;

interface Props {
  title: string;
  lessons: Outline[];
}

export function HandIn({ title, lessons }: Props) {
  const sheet = useSignal("");
  const download = () =>
    attempt("answers", async () => {
      const rows = lessons.flatMap((lesson) =>
        answersOf(lesson).map(({ step, title, kind, status, answer, tries, sawAnswer }) => [
          ...[student.value, lesson.title, String(step), title, kind, status, answer],
          ...[String(tries), sawAnswer ? "yes" : "no"],
          answerTo(lesson, lesson.steps[step - 1].question?.key ?? "")?.work ?? "",
        ]),
      );
      const data = await ask("answers_csv", { rows: [HEADER, ...rows] });
      saveFile({ name: fileName(`${title} ${student.value}`, "-answers.csv"), data });
      sheet.value = new TextDecoder().decode(data);
    });
  return (
    <div class="stack tight">
      <div class="row hand-in">
        <TextField label="Your name" {...bound(student)} />
        <Button icon="download" onClick={download}>
          Download my answers
        </Button>
      </div>
      <ProblemAt place="answers" />
      {isFramed && sheet.value && <Copyable label="If no download came" text={sheet.value} />}
    </div>
  );
}

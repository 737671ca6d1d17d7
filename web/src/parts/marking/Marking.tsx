import type { ComponentChildren } from "preact";
import { attempt } from "../../state/activity";
import { Button, FileButton } from "../../ui/controls";
import { ProblemAt } from "../notices";
import { chosen, type Found, useFolderDrop } from "./folders";
import { Marks } from "./Marks";
import { type Asked, deskOf, isCode, type Marker, take } from "./sheet";

const ANSWERS = { one: "One student", several: "Several students" };

const Question = ({ question, answers, answer }: Asked) => (
  <div class="note stack tight" role="alert">
    <b>{question}</b>
    {answers.map(({ holds, gives }) => (
      <div class="row">
        <Button onClick={() => answer(holds)}>{ANSWERS[holds]}</Button>
        <span class="grow wordy">That gives {gives}.</span>
      </div>
    ))}
  </div>
);

/** `children` are the files to drop, in words. */
export function Marking({ children, ...marker }: Marker & { children: ComponentChildren }) {
  const desk = deskOf(marker);
  const [sheet, gradebook] = [desk.sheet.value, desk.gradebook.value];
  const open = (found: Found[] | Promise<Found[]>) =>
    attempt("lab-mark", async () => take(marker, await found));
  const choose = (files: File[]) => open(chosen(files));
  return (
    <div class="stack" {...useFolderDrop(open)}>
      <div class={sheet ? "row" : "empty"}>
        {!sheet && (
          <p>
            Drop your students' {children} here, or the <code>.zip</code> that Canvas, Moodle,
            Gradescope or Blackboard gives you. To get your gradebook filled in, add its{" "}
            <code>.csv</code>.
          </p>
        )}
        <div class="row">
          <FileButton testId="lab-class-files" onFiles={choose}>
            Choose files
          </FileButton>
          <FileButton testId="lab-class-folder" onFiles={choose} isFolder>
            Choose a folder
          </FileButton>
        </div>
        <p class="hint">{isCode(marker) && "The code runs in a sandbox. "}Nothing is uploaded.</p>
      </div>
      <ProblemAt place="lab-mark" />
      {!sheet && gradebook && (
        <p class="note">
          <bdi>{gradebook.name}</bdi> will be filled in when you have given the students' files.
        </p>
      )}
      {sheet && ("question" in sheet ? <Question {...sheet} /> : <Marks sheet={sheet} />)}
    </div>
  );
}

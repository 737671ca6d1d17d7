// Writing a lesson beside the live page.
import { batch, type Signal, useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { counted } from "../../format";
import { Failed, ProblemAt } from "../../parts/notices";
import { ask } from "../../python/ask";
import type { Call } from "../../python/client";
import type { LessonMistake, LessonRules, Question } from "../../python/messages";
import { attempt, messageOf } from "../../state/activity";
import { textFile } from "../../state/files";
import {
  type Faulty,
  lessonInText,
  lessonNamed,
  type OpenLesson,
  sourceOf,
} from "../../state/lessons/library";
import { DRAFT, forgetDraftAnswers } from "../../state/lessons/progress";
import { isAddress } from "../../state/link";
import { currentView } from "../../state/presentation";
import { type Query, useQuery } from "../../state/query";
import { work } from "../../state/work";
import {
  Button,
  CloseButton,
  FileButton,
  into,
  Select,
  SiteLink,
  VERBATIM,
} from "../../ui/controls";
import { useDrop } from "../../ui/drop";
import { saveFile } from "../../ui/saveFile";
import { exampleMistakes } from "./examples";
import { fileName } from "./HandIn";
import { LessonPlayer } from "./LessonPlayer";
import { Mistakes } from "./Mistakes";
import { NewAssignment } from "./NewAssignment";
import { pointAt } from "./pointer";
import { Sharing } from "./Sharing";
import { showPage } from "./stepping";
import {
  addStep,
  hasNoStep,
  isAssignment,
  selection,
  selectLine,
  write,
  writeAnother,
} from "./writing";

const KINDS: Record<Question["kind"] | "", string> = {
  "": "none",
  choice: "a choice",
  number: "a number",
  merge: "the next merge",
  task: "a task",
  lab: "a lab stage",
  text: "a free text",
};
const ONLY_IN: Record<string, string> = { merge: "steps", lab: "lab" };

const open = (files: File[]) => attempt("lesson", async () => write(await sourceOf(files)));

function download(): void {
  const draft = work.lessonDraft.peek();
  saveFile(textFile(fileName(/^# (.*)/m.exec(draft)?.[1] ?? "", ".md"), draft));
}

function AddStep() {
  const view = currentView.value;
  const [wantedKind, wantedPart] = [useSignal<keyof typeof KINDS>(""), useSignal("")];
  const parts = useQuery((call) => ask("lesson_parts", {}, call)).value.value?.[view] ?? [];
  const kinds = Object.entries(KINDS).filter(([kind]) => (ONLY_IN[kind] ?? view) === view);
  const kind = kinds.some(([kind]) => kind === wantedKind.value) ? wantedKind.value : "";
  const part = parts.includes(wantedPart.value) ? wantedPart.value : "";
  useLayoutEffect(() => (part ? pointAt(part) : undefined), [part]);
  return (
    <div class="row add-step">
      <Select
        label="Question"
        value={kind}
        options={Object.fromEntries(kinds) as typeof KINDS}
        onChange={into(wantedKind)}
      />
      <Select
        label="Point at"
        value={part}
        options={{ "": "nothing", ...Object.fromEntries(parts.map((name) => [name, name])) }}
        onChange={into(wantedPart)}
      />
      <Button class="primary" onClick={() => attempt("lesson", () => addStep(kind, part))}>
        Add as a step
      </Button>
    </div>
  );
}

function Source({ caret }: { caret: Signal<number> }) {
  const box = useRef<HTMLTextAreaElement>(null);
  const [range, draft] = [selection.value, work.lessonDraft.value];
  useLayoutEffect(() => {
    const area = box.current;
    if (!area || !range) return;
    // No browser scrolls to a selection, so measure the text before it.
    area.value = draft.slice(0, range[0]);
    const top =
      area.scrollHeight > area.clientHeight ? area.scrollHeight - area.clientHeight / 4 : 0;
    area.value = draft;
    area.focus({ preventScroll: true });
    area.setSelectionRange(...range);
    area.scrollTop = top;
    selection.value = undefined;
  }, [range]);
  return (
    <textarea
      ref={box}
      {...VERBATIM}
      aria-label="The lesson, in Markdown"
      data-testid="lesson-source"
      value={draft}
      onInput={({ currentTarget }) => into(work.lessonDraft)(currentTarget.value)}
      onBlur={({ currentTarget }) => into(caret)(currentTarget.selectionStart)}
    />
  );
}

/** Other hosts are not asked, since an address may be half typed. */
async function missingLessons(source: string, { points }: LessonRules, call: Call) {
  const line = source.split("\n").findIndex((each) => /^\s*lessons/i.test(each)) + 1;
  const mistakes: LessonMistake[] = [];
  for (const name of Object.keys(points).filter((each) => !/:|^\/\//.test(each))) {
    await lessonNamed(name, call).catch((error) => {
      const unshared = `A link from Share will not find ${name}. Give its whole address.`;
      mistakes.push({ line, message: isAddress(name) ? unshared : messageOf(error) });
    });
  }
  return mistakes;
}

/** The examples of tasks are tried only once the file itself reads. */
function Verdict({ read }: { read: Query<OpenLesson | Faulty> }) {
  const tried = useQuery((call) => {
    const lesson = read.value.value;
    if (!lesson || !("pages" in lesson)) return undefined;
    return lesson.rules?.kind === "lessons"
      ? missingLessons(lesson.source, lesson.rules, call)
      : exampleMistakes(lesson.steps, call);
  });
  const failed = [read, tried].find(({ error }) => error.value);
  if (failed) return <Failed query={failed} />;
  const lesson = read.value.value;
  const mistakes = lesson && "mistakes" in lesson ? lesson.mistakes : tried.value.value;
  if (mistakes?.length) return <Mistakes of={mistakes} onLine={selectLine} />;
  const isRead = lesson && "pages" in lesson && !tried.busy.value;
  if (!isRead) return <p class="hint">Reading…</p>;
  const found = lesson.rules ? "An assignment" : counted(lesson.steps.length, "step");
  return <p class="hint">{found}, and no mistakes.</p>;
}

export function LessonEditor() {
  const read = useQuery((call) => lessonInText(work.lessonDraft.value, call));
  const preview = useSignal<{ lesson: OpenLesson; index: number } | undefined>(undefined);
  const shared = useSignal<OpenLesson | undefined>(undefined);
  const caret = useSignal(0);
  const drop = useDrop(open);
  const isAssigned = isAssignment(work.lessonDraft.value);

  /** A press may come before the last keystroke has been read. */
  const withLesson = (use: (lesson: OpenLesson) => void) => () =>
    attempt("lesson", async () => {
      const latest = await lessonInText(work.lessonDraft.peek());
      if ("pages" in latest) use({ ...latest, key: DRAFT });
      else selectLine(latest.mistakes[0].line);
    });
  const startPreview = withLesson((lesson) => {
    const line = lesson.source.slice(0, caret.value).split("\n").length;
    const index = Math.max(lesson.steps.filter((step) => step.line <= line).length - 1, 0);
    forgetDraftAnswers();
    batch(() => {
      showPage(lesson, lesson.pages[index]);
      preview.value = { lesson, index };
    });
  });

  const previewed = preview.value;
  if (previewed) {
    const stop = () => {
      const { steps } = previewed.lesson;
      selectLine((steps[previewed.index] ?? steps[0]).line);
      preview.value = undefined;
    };
    return (
      <section class="lesson card" aria-label="Lesson">
        <header>
          <h2>
            <span class="hint">Preview</span> <bdi>{previewed.lesson.title}</bdi>
          </h2>
          <Button class="small" onClick={stop}>
            Back to writing
          </Button>
        </header>
        <LessonPlayer {...previewed} onStep={(index) => into(preview)({ ...previewed, index })} />
      </section>
    );
  }
  return (
    <section class="lesson card writing" aria-label="Lesson editor" {...drop}>
      <header>
        <h2>Write {isAssigned ? "an assignment" : "a lesson"}</h2>
        <SiteLink to={`manual/${isAssigned ? "assignments" : "lessons"}.html`}>The format</SiteLink>
        <CloseButton
          label="Close the editor. The draft is kept"
          onClick={() => into(work.isWriting)(false)}
        />
      </header>
      <div class="lesson-body">
        {isAssigned || <AddStep />}
        <ProblemAt place="lesson" />
        <Source caret={caret} />
        <div role="status">
          {hasNoStep(work.lessonDraft.value) ? (
            <p class="hint">Set the page up as students should see it, and press Add as a step.</p>
          ) : (
            <Verdict read={read} />
          )}
        </div>
        <div class="row editor-actions">
          <Button disabled={hasNoStep(work.lessonDraft.value)} onClick={startPreview}>
            Preview
          </Button>
          <Button aria-label="Download the lesson" onClick={download}>
            Download
          </Button>
          <Button
            aria-label={`Share the ${isAssigned ? "assignment" : "lesson"}`}
            disabled={hasNoStep(work.lessonDraft.value)}
            onClick={withLesson(into(shared))}
          >
            Share
          </Button>
          <FileButton testId="lesson-draft-file" onFiles={open}>
            Open
          </FileButton>
          <Button class="link" onClick={writeAnother}>
            New lesson
          </Button>
        </div>
        {isAssigned && /^advice:/m.test(work.lessonDraft.value) && (
          <p class="hint">
            With <code>advice: free</code>, the advice that code gets on unusual inputs costs no
            points. With <code>advice: fails</code>, it fails its stage. With{" "}
            <code>tie-break: any</code>, every tie rule passes.
          </p>
        )}
        {(isAssigned || hasNoStep(work.lessonDraft.value)) && <NewAssignment />}
      </div>
      {shared.value && <Sharing lesson={shared.value} onClose={() => into(shared)(undefined)} />}
    </section>
  );
}

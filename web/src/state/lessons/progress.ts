// A student's answers. They are kept apart from the work in hand, so that they are there however a
// lesson is reached. Each load of the page writes its own record for a lesson, and reads them all.
import * as v from "valibot";
import type { LessonAnswer, Resumed } from "../../embedding";
import { collection } from "../stored/collection";
import { newId } from "../stored/database";

const Value = v.object({ text: v.string(), tokens: v.optional(v.array(v.string())) });

const Answer = v.object({
  /** In words, for the sheet of answers. */
  given: v.string(),
  isRight: v.boolean(),
  tries: v.number(),
  sawAnswer: v.boolean(),
  /** In milliseconds since 1970. */
  at: v.number(),
  /** The option or the pair that was picked, from 0. */
  picked: v.optional(v.number()),
  /** Those of a task's explanation, when it was done. */
  values: v.optional(v.record(v.string(), v.optional(Value))),
  /** The page or the code with which a task or a lab's stage was done, for marking it again. */
  work: v.optional(v.string()),
});

/** By the keys of the questions. */
const StoredProgress = v.object({ version: v.literal(1), answers: v.record(v.string(), Answer) });

export type Answer = v.InferOutput<typeof Answer>;

/** What the answers need to know of a lesson. */
export interface Outline {
  /** What they are saved under: its id, its address, or else its title. */
  key: string;
  title: string;
  steps: { title: string; question: { key: string; kind: LessonAnswer["kind"] } | null }[];
}

/** The key under which a draft is tried. Those answers are never stored. */
export const DRAFT = "";

const OWN = `progress:${newId()}:`;
const placeOf = (key: string) => `lesson ${key}`;

const records = collection("progress", StoredProgress);

export const isProgressRead = records.isRead;

/** The key of a question is a hash of what it asks. */
export const sharesQuestion = ({ steps }: Outline, questions: string[]) =>
  steps.some(({ question }) => question && questions.includes(question.key));

/** A lesson is the same one whether it comes from its file, its address or a link. */
const recordsOf = (lesson: Outline) =>
  records.items.value.filter(({ label, content }) => {
    if (label.place === placeOf(lesson.key)) return true;
    if (lesson.key === DRAFT || label.place === placeOf(DRAFT)) return false;
    return label.title === lesson.title && sharesQuestion(lesson, Object.keys(content.answers));
  });

/** The first right answer stands. Until there is one, the latest does. */
const isBetter = (one: Answer, other: Answer) =>
  one.isRight ? !other.isRight || one.at < other.at : !other.isRight && one.at > other.at;

export function answerTo(lesson: Outline, question: string): Answer | undefined {
  let best: Answer | undefined;
  for (const { content } of recordsOf(lesson)) {
    const answer = content.answers[question];
    if (answer && (!best || isBetter(answer, best))) best = answer;
  }
  return best;
}

const WORK_CHARACTERS = 30_000; // a spreadsheet's cell holds little more

/** As JSON that a CSV file keeps unchanged. Python reads it in answer_sheets.py. */
export function asWork(work: object): string | undefined {
  const escaped = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const text = JSON.stringify(work).replace(/[;\x7f-\x9f]/g, escaped);
  return text.length <= WORK_CHARACTERS ? text : undefined;
}

/** A change that has `given` counts as a try. After the right answer nothing counts. */
export function noteAnswer(lesson: Outline, question: string, change: Partial<Answer>): void {
  const before = answerTo(lesson, question);
  if (before?.isRight) return;
  const tries = change.tries ?? (before?.tries ?? 0) + Number("given" in change);
  const blank = { given: "", isRight: false, sawAnswer: false };
  const answer = { ...blank, ...before, ...change, tries, at: Date.now() };
  const id = OWN + lesson.key;
  const own = records.items.peek().find(({ label }) => label.id === id)?.content.answers;
  const label = { id, title: lesson.title, place: placeOf(lesson.key), tab: OWN };
  const answers = { ...own, [question]: answer };
  records.keep(label, { version: 1, answers }, lesson.key !== DRAFT);
}

/** Takes the answers that a course site kept, where this browser has none that is as good. */
export function resumeAnswers(lesson: Outline, answers: Resumed["answers"]): void {
  for (const { step, status, answer: given, tries, sawAnswer } of answers) {
    const key = lesson.steps[step - 1]?.question?.key;
    const isRight = status === "right";
    if (key && (isRight || !answerTo(lesson, key))) {
      noteAnswer(lesson, key, { given, isRight, tries, sawAnswer });
    }
  }
}

export const forgetAnswers = (lesson: Outline) =>
  Promise.all(recordsOf(lesson).map(records.forget));

export const forgetDraftAnswers = () => forgetAnswers({ key: DRAFT, title: "", steps: [] });

/** A row for each question of the lesson. */
export const answersOf = (lesson: Outline): LessonAnswer[] =>
  lesson.steps.flatMap(({ title, question }, index) => {
    if (!question) return [];
    const {
      given = "",
      isRight,
      tries = 0,
      sawAnswer = false,
    } = answerTo(lesson, question.key) ?? {};
    const begun = question.kind === "text" ? "written" : "wrong";
    const status = isRight ? "right" : tries ? begun : "unanswered";
    return { step: index + 1, title, kind: question.kind, status, answer: given, tries, sawAnswer };
  });

/** A free text is handed in, but not marked. */
export const markedCount = ({ steps }: Outline) =>
  steps.filter(({ question }) => question && question.kind !== "text").length;

export const rightCount = (answers: LessonAnswer[]) =>
  answers.filter(({ status }) => status === "right").length;

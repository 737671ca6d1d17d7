// Getting a lesson: from the site, from an address, or from its own text.
import { size } from "../../format";
import { hasCopy } from "../../offline/linkedFiles";
import { ask } from "../../python/ask";
import type { Call } from "../../python/client";
import { LESSON_BYTES } from "../../python/declared";
import type { Lesson, LessonFile, LessonMistake, NamedBytes } from "../../python/messages";
import { site, siteAddress } from "../../site";
import { messageOf } from "../activity";
import { describeUrl, download, downloadBuilt, readFiles, textFile } from "../files";
import { compress, isAddress, stateParameters } from "../link";
import { isEqual, recipeOf } from "../sources";
import type { UserWork } from "../work";
import { noteOpened, openedAreRead, openedLessons } from "./opened";
import { answersOf, type Outline } from "./progress";
import { pageOf, relativeTo } from "./setup";

/** An entry of lessons.json: see bpe/site/lessons.py. */
export interface Listed {
  id: string;
  course: boolean;
  /** Of our own week. */
  day?: number;
  source: string;
  lesson: Lesson;
}

export interface OpenLesson extends Lesson {
  /** What its answers are saved under. */
  key: string;
  /** Its id or address, for `lesson=`. A lesson from a file has neither. */
  name?: string;
  /** What the addresses in it are relative to. */
  address?: string;
  source: string;
  /** Such as "Lesson 2", or "week1.md from example.edu". */
  origin?: string;
  /** The id of the one after it on this site. */
  next?: string;
  /** For each step. Steps that go on with one page have the same object. */
  pages: UserWork[];
  solutions: (UserWork | undefined)[];
}

export interface Faulty {
  source: string;
  mistakes: LessonMistake[];
}

let listed: Promise<Listed[]> | undefined;

export function siteLessons(): Promise<Listed[]> {
  listed ??= downloadBuilt("lessons.json", Number.POSITIVE_INFINITY)
    .then(({ data }) => JSON.parse(new TextDecoder().decode(data)))
    .catch((error) => {
      listed = undefined;
      throw error;
    });
  return listed;
}

/** A course's lessons and ours are numbered apart. */
export const seriesOf = (one: Listed, all: Listed[]) =>
  all.filter(({ course }) => course === one.course);

const idsOf = (presets: typeof site.tokenizers) =>
  presets.flatMap(({ id, aliases = [] }) => [id, ...aliases]);

function parse(file: NamedBytes, call?: Call): Promise<LessonFile> {
  const offer = { tokenizerIds: idsOf(site.tokenizers), corpusIds: idsOf(site.corpora) };
  return ask("read_lesson", { file, ...offer }, call);
}

export async function sourceOf(files: File[]): Promise<string> {
  if (files.length > 1) throw new Error("A lesson is one file. Choose one.");
  if (files[0].size > LESSON_BYTES) {
    throw new Error(
      `A lesson has at most ${size(LESSON_BYTES)}. Choose another file, or split it.`,
    );
  }
  const [file] = await readFiles(files, LESSON_BYTES);
  return (await parse(file)).source;
}

type Identity = Pick<OpenLesson, "key" | "name" | "address" | "origin" | "next">;

async function withPages(lesson: Lesson, source: string, identity: Identity) {
  const opened: OpenLesson = { ...lesson, ...identity, source, pages: [], solutions: [] };
  const { pages, solutions, address } = opened;
  for (const { setup, setupFrom, question, line } of lesson.steps) {
    try {
      const page =
        setupFrom < pages.length ? pages[pages.length - 1] : await pageOf(setup, address);
      // One object for one tokenizer, which then is trained once.
      const same = pages.find(({ tokenizer }) => isEqual(tokenizer, page.tokenizer));
      page.tokenizer = same?.tokenizer ?? page.tokenizer;
      pages.push(question?.kind === "merge" ? { ...page, predict: true } : page);
      solutions.push(question?.solution && (await pageOf(question.solution, address)));
    } catch (error) {
      const message = `The state or an address of this step is damaged. (${messageOf(error)})`;
      return { source, mistakes: [{ line, message }] };
    }
  }
  return opened;
}

export async function lessonInText(text: string, call?: Call): Promise<OpenLesson | Faulty> {
  const { source, lesson, mistakes } = await parse(textFile("The lesson", text), call);
  if (!lesson) return { source, mistakes };
  return withPages(lesson, source, { key: lesson.title });
}

export async function lessonNamed(name: string, call?: Call): Promise<OpenLesson | Faulty> {
  if (isAddress(name)) {
    const { source, lesson, mistakes } = await parse(await download(name, LESSON_BYTES), call);
    if (!lesson) return { source, mistakes };
    const key = siteAddress(name);
    return withPages(lesson, source, { key, name: key, address: key, origin: describeUrl(name) });
  }
  const all = await siteLessons();
  const found = all.find(({ id }) => id === name);
  if (!found) {
    const ids = all.map(({ id }) => id).join(", ");
    throw new Error(`This site has no lesson “${name}”. Use one of ${ids}.`);
  }
  const group = seriesOf(found, all);
  const at = group.indexOf(found);
  const identity = { key: name, name, origin: `Lesson ${at + 1}`, next: group[at + 1]?.id };
  return withPages(found.lesson, found.source, identity);
}

/** The addresses of the files that a lesson names, and its models on the hub. */
function filesOf({ pages, solutions, steps, address }: OpenLesson): string[] {
  const sources = [...pages, ...solutions].flatMap((page) =>
    page ? [page.tokenizer, recipeOf(page.tokenizer)?.corpus, page.corpus, ...page.otherTexts] : [],
  );
  const inPages = sources.flatMap((source) =>
    source?.kind === "url" ? source.url : source?.kind === "hub" ? `hf:${source.model}` : [],
  );
  const inFormulas = steps
    .flatMap(({ formulas }) => formulas.flatMap(({ tokenizers }) => tokenizers))
    .map((name) => relativeTo(address, name))
    .filter((name) => isAddress(name) || name.startsWith("hf:"));
  return [...new Set([address ?? [], inPages, inFormulas].flat())];
}

/** The lesson that the work names. One that is not the site's is listed from now on. */
export async function lessonToPlay(name: string, source: string | null, call?: Call) {
  const read = await (source === null ? lessonNamed(name, call) : lessonInText(source, call));
  if ("pages" in read && (source !== null || read.address)) {
    await openedAreRead;
    noteOpened({ ...read, files: filesOf(read) });
  }
  return read;
}

/** What the course's lessons, and those that were opened, cannot get without a network. */
export async function filesWithoutCopy(): Promise<string[]> {
  const ofCourse = (await siteLessons()).filter(({ course }) => course);
  const read = await Promise.all(ofCourse.map(({ id }) => lessonNamed(id)));
  await openedAreRead;
  const named = new Set([
    ...read.flatMap((lesson) => ("pages" in lesson ? filesOf(lesson) : [])),
    ...openedLessons.peek().flatMap(({ files }) => files),
  ]);
  const missing = [...named].map(async (name) =>
    name.startsWith("hf:") || !(await hasCopy(siteAddress(name))) ? [name] : [],
  );
  return (await Promise.all(missing)).flat();
}

export const outlineOf = ({ id, lesson }: Listed): Outline => ({ ...lesson, key: id });

/** Every lesson that has an answer. */
export const begunLessons = (ofSite: Listed[]) =>
  [...ofSite.map(outlineOf), ...openedLessons.value].filter((lesson) =>
    answersOf(lesson).some(({ tries }) => tries),
  );

/** For a link to one of the site's lessons, so that the page opens on it. */
export async function firstPage(id: string): Promise<UserWork | undefined> {
  const opened = await lessonNamed(id);
  return "pages" in opened ? opened.pages[0] : undefined;
}

/** The parameters of a link that holds the whole lesson. */
export const holding = async (lessonSource: string) =>
  stateParameters(await compress({ lesson: "file", lessonSource, lessonStep: null }));

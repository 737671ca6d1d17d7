// A student's code and answers follow the student.
import { expect, test } from "vitest";
import { Profile } from "./browser/profile";
import { open, type Tab } from "./browser/tab";
import { answerFirst, LESSON, played } from "./examples";

const write = (tab: Tab, lab: string, code: string) => tab.act((page) => page.saveCode(lab, code));
const versions = (tab: Tab) => tab.page.earlierVersions("scratch").map((one) => one.content.code);

test("a lab has one code, with its results, whatever the link", async () => {
  const tab = await write(await open({ view: "lab", lab: "scratch" }), "scratch", "mine");
  await tab.act((page) => page.saveResults("scratch", { "scratch/merge": "pass" }));
  for (const link of ["#view=lab&lab=scratch&stage=merge", "", "#lesson=merges"]) {
    const { savedCode, resultOf } = (await tab.follow(link)).page;
    expect([savedCode("scratch"), resultOf("scratch/merge")]).toEqual(["mine", "pass"]);
  }
  await write(await tab.startOver(), "scratch", "mine, changed");
  expect([tab.page.resultOf("scratch/merge"), versions(tab)]).toEqual([undefined, []]);
});

test("a lab's link in a new tab has the code, and offers the other work", async () => {
  const first = await write(await (await open()).type("my text"), "scratch", "mine");
  const { page } = await open({ lab: "scratch" }, first.profile);
  expect([page.savedCode("scratch"), page.workToResume.value?.title]).toEqual(["mine", "my text"]);
});

test("two tabs on two labs both keep their latest code over a restart", async () => {
  const first = await write(await open(), "scratch", "old");
  const second = await open("", first.profile);
  await write(first, "scratch", "new");
  await (await write(second, "minbpe", "other")).type("a later edit");
  expect(second.page.savedCode("scratch")).toBe("new");
  for (const tab of [first, second]) tab.close();
  const { savedCode } = (await open("", first.profile)).page;
  expect([savedCode("scratch"), savedCode("minbpe")]).toEqual(["new", "other"]);
});

test("another tab's edit, and a replacement, each leave a version", async () => {
  const first = await write(await open(), "scratch", "one");
  const second = await write(await open("", first.profile), "scratch", "two");
  await second.act((page) => page.saveCode("scratch", "three", true));
  await first.until(() => first.page.savedCode("scratch") === "three");
  expect(versions(first)).toEqual(["two", "one"]);
});

test("a link's code replaces nothing until it is changed", async () => {
  const author = await write(await open({ view: "lab" }), "scratch", "the author's");
  const { link } = await author.share({ ticked: { "Your code in the lab": true } });
  const tab = await write(await open(), "scratch", "mine");
  await (await tab.follow(link)).type("an edit of something else");
  expect((await tab.reload()).page.savedCode("scratch")).toBe("the author's");
  expect((await tab.follow("")).page.savedCode("scratch")).toBe("mine");
  await write(await tab.follow(link), "scratch", "the author's, changed");
  await tab.follow("");
  expect([tab.page.savedCode("scratch"), versions(tab)]).toEqual([
    "the author's, changed",
    ["mine"],
  ]);
});

test("an embed keeps code of its own", async () => {
  const main = await write(await open(), "scratch", "main");
  const frame = { host: "http://course.example/", position: 0 };
  const embed = await open({ embed: "1", id: "a" }, main.profile, frame);
  expect(embed.page.savedCode("scratch")).toBeUndefined();
  await write(embed, "scratch", "embedded");
  expect((await embed.reload()).page.savedCode("scratch")).toBe("embedded");
  expect([(await main.reload()).page.savedCode("scratch"), versions(main)]).toEqual(["main", []]);
});

test("after Start over, Resume brings back this tab's work", async () => {
  const first = await (await open()).type("first");
  await (await open("", first.profile)).type("second");
  await (await first.startOver()).startOver();
  expect((await (await first.reload()).resume()).work.text).toBe("first");
});

test("after a damaged link, Resume goes back to the work and its address", async () => {
  const tab = await (await open()).type("mine");
  await (await (await tab.follow("#v=2&state=cut")).resume()).type("mine, changed");
  expect((await open("", tab.profile)).work.text).toBe("mine, changed");
});

const openFile = (tab: Tab, source: string) =>
  tab.act((page) => page.openLessonFile([new File([source], "a.md")]));

test("a lesson from a file is listed after a restart, and is handed in", async () => {
  const tab = await openFile(await open(), LESSON);
  await answerFirst(tab, await played(tab));
  tab.close();
  const later = await open("", tab.profile);
  const begun = later.page.begunLessons(await later.page.siteLessons());
  expect(begun.map((one) => later.page.answersOf(one)[0].status)).toEqual(["right"]);
  await later.act((page) => page.reopenLesson(page.openedLessons.value[0]));
  expect(later.work.lessonSource).toBe(LESSON);
});

test("a lesson has one set of answers, from its file or its address", async () => {
  const profile = new Profile();
  profile.files["a.md"] = LESSON;
  const tab = await open({ lesson: "a.md" }, profile);
  await answerFirst(tab, await played(tab));
  const fromFile = await played(await openFile(tab, LESSON));
  expect(tab.page.answersOf(fromFile)[0].status).toBe("right");
  expect(tab.page.openedLessons.value).toHaveLength(1);

  const namesake = await played(await openFile(tab, LESSON.replaceAll("\n## ", "\n## Other ")));
  await tab.act((page) => page.forgetAnswers(namesake));
  expect(tab.page.answersOf(fromFile)[0].status).toBe("right");
  expect(tab.page.openedLessons.value).toHaveLength(2);
});

test("lasting storage is asked for once there is code or an answer", async () => {
  const coding = await (await open()).type("only a text");
  expect(coding.profile.isPersistent).toBe(false);
  expect((await write(coding, "scratch", "a")).profile.isPersistent).toBe(true);
  const answering = await openFile(await open(), LESSON);
  await answerFirst(answering, await played(answering));
  expect(answering.profile.isPersistent).toBe(true);
});

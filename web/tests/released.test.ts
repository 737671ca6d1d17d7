// What each release stored opens whole. The fixtures were written by those releases.
import { describe, expect, test } from "vitest";
import type { OpenLesson } from "../src/state/lessons/library";
import { Profile } from "./browser/profile";
import { fixture } from "./browser/site";
import { open, type Tab } from "./browser/tab";
import { packed } from "./examples";

const text = (name: string) => String(fixture(`web/${name}`)).trim();

/** Where the site was when the older fixtures were saved. */
const COURSE = "/course/week-1/";
const withSaved = (json: string) => new Profile().store(json);

describe("692e01a", () => {
  const saved = text("saved-work-v1.json");
  const IDS = [256, 257, 100, 231, 140, 171, 259];

  test("a link", async () => {
    const tab = await open(`#${text("link-v1.txt")}`);
    expect(tab.work).toMatchObject({ view: "steps", step: 1, corpus: { text: "aaabdaaabac" } });
    expect(await tab.nextMerge()).toBe("a + b");
    expect([tab.ids, tab.tokenizer]).toEqual([IDS, "Your corpus · 259"]);
  });

  test.each(["/#", "/index.html#"])("work and a shelf that were saved at %s", async (path) => {
    const tab = await open(COURSE, await withSaved(saved.replaceAll("/#", path)));
    expect(tab.work).toMatchObject({ view: "steps", step: 1, corpus: { text: "aaabdaaabac" } });
    expect([await tab.nextMerge(), tab.ids]).toEqual(["a + b", IDS]);
    await tab.set({ view: "encode" });
    expect((await tab.choose("week 1")).ids).toEqual([258, 100, 231, 140, 171, 259]);
    expect((await tab.choose("Your corpus · 259")).tokenizer).toBe("Your corpus · 259");
  });

  test("saved work stays until it is deleted", async () => {
    const tab = await open(COURSE, await withSaved(saved));
    await tab.type("new");
    expect((await tab.reload()).earlier).toEqual(["aaabd猫<|endoftext|>"]);
    await tab.act((page) => page.deleteEarlierWork(page.earlierWork.value));
    await tab.act((page) => page.removeFromShelf(page.shelf.value[0]));
    await (await tab.reload()).act((page) => page.deleteForGood(page.removed.value[0]));
    await tab.reload();
    expect([tab.earlier, tab.menu("Your shelf"), tab.page.removed.value]).toEqual([[], [], []]);
  });

  test("work that cannot be read is said, and left alone", async () => {
    const tab = await open(COURSE, await withSaved(saved.replace('"step": 1', '"step": "x"')));
    expect(tab.error).toContain("Your saved work could not be read");
    expect((await tab.type("new")).earlier).toEqual(["aaabd猫<|endoftext|>"]);
  });

  test.each("encode steps trace vocabulary size compare homework lessons".split(" "))(
    "view=%s",
    async (view) => {
      const tab = await open({ view, corpus: "wikipedia" });
      expect([tab.page.currentView.value, tab.error]).toEqual([view, undefined]);
    },
  );

  test.each([
    ["bytes", "encode"],
    ["merges", "steps"],
    ["size", "size"],
    ["split", "encode"],
    ["languages", "languages"],
    ["special", "encode"],
  ])("lesson=%s opens in %s", async (lesson, view) => {
    const tab = await open({ lesson });
    expect([tab.work.lessonStep, tab.page.currentView.value]).toEqual([0, view]);
  });

  test("hand-written parameters", async () => {
    const tab = await open({ text: "the", merges: "0" });
    expect(tab.ids).toEqual([116, 104, 101]);
    await tab.follow({ corpus: "wikipedia", view: "steps", step: "2" });
    expect(await tab.nextMerge()).toBe("aaa + b");
  });

  /** With GPT-2 in the bar, and the worked example in the panel. */
  function link(view: string, more = {}) {
    const work = { view, text: "hello world", form: { vocabSize: "259", split: "none" }, ...more };
    const [corpus, tokenizer] = ["wikipedia", "gpt2"].map((id) => ({ kind: "preset", id }));
    return { v: "1", state: packed({ work, corpus, tokenizer }) };
  }

  test("links to Steps and Homework show the panel's training", async () => {
    const tab = await open(link("steps", { step: 1, merges: 1 }));
    expect([await tab.nextMerge(), tab.tokenizer]).toEqual(["aa + a", "aaabdaaabac · 259"]);
    expect(tab.page.mergesInUse.value).toBeNull();
    await tab.follow(link("homework", { homework: "97 97\n256 97\n257 98" }));
    expect(await tab.verdict()).toContain("All 3 merges agree");
    await tab.follow({ tokenizer: "gpt2", corpus: "wikipedia", views: "steps,trace", embed: "1" });
    expect([tab.page.currentView.value, await tab.nextMerge()]).toEqual(["steps", "a + a"]);
  });

  test.each(["encode", "steps"])("a locked embed of %s keeps both tokenizers", async (view) => {
    const tab = await open({ ...link(view), lock: "1", views: "encode,steps" });
    for (const _ of [1, 2]) {
      await tab.set({ view: "steps" });
      expect([await tab.nextMerge(), tab.tokenizer]).toEqual(["a + a", "aaabdaaabac · 259"]);
      await tab.set({ view: "encode" });
      expect([tab.ids, tab.tokenizer]).toEqual([[31373, 995], "GPT-2"]);
    }
  });
});

describe("21d3ac7", () => {
  test("a link to Steps", async () => {
    const tab = await open(`#${text("link-v2.txt")}`);
    const corpus = { text: "aaabdaaabac" };
    expect(tab.work).toMatchObject({ view: "steps", step: 1, corpus, homework: "97 97" });
    expect([await tab.nextMerge(), tab.ids]).toEqual(["a + b", [258, 100, 231, 140, 171]]);
  });

  test("work, a shelf and earlier work", async () => {
    const tab = await open(COURSE, await withSaved(text("saved-work-v2.json")));
    expect(await tab.verdict()).toContain("All 3 merges agree");
    expect(tab.work).toMatchObject({ view: "homework", homework: "1 2" });
    expect(tab.shown).toEqual(["aaabd猫", "a.txt · 259", "a.txt"]);
    expect(tab.page.readyTokenizer.value?.recipe?.corpus).toEqual(tab.work.corpus);
    expect(tab.ids).toEqual([258, 100, 231, 140, 171]);
    await tab.choose("GPT-2");
    expect((await tab.choose("week 1")).ids[0]).toBe(258);
    expect(tab.work.otherCorpora).toMatchObject([{ corpus: { text: "pasted" } }]);
    expect(tab.page.removed.value).toMatchObject([{ name: "week 0" }]);
    expect((await tab.restore(-1)).work.text).toBe("on a link");
  });

  interface Shown {
    text: string;
    tokenizer: string;
    ids: number[];
    idsAfterTraining?: number[];
  }

  /** A tokenizer that is fetched is named after today's host. */
  async function expectShown(tab: Tab, { text, tokenizer, ids, idsAfterTraining }: Shown) {
    expect([tab.error, tab.work.text, tab.ids]).toEqual([undefined, text, ids]);
    const name = tab.page.currentChoice.value?.name ?? tab.tokenizer;
    expect(name?.split(" from ")[0]).toBe(tokenizer.split(" from ")[0]);
    if (!idsAfterTraining) return;
    expect([(await tab.train()).error, tab.ids]).toEqual([undefined, idsAfterTraining]);
  }

  function withFiles(profile: Profile): Profile {
    for (const name of ["week.jsonl", "week.tiktoken"]) {
      profile.files[name] = fixture(`web/21d3ac7/${name}`);
    }
    return profile;
  }

  type Case = Record<"link" | "savedAt", string> &
    Record<"linkShows" | "savedShows", Shown> & { stored: object };
  const cases: Record<string, Case> = JSON.parse(text("21d3ac7/tokenizers.json"));

  describe.each(Object.entries(cases))("%s", (_, frozen) => {
    const stored = async () => withFiles(await withSaved(JSON.stringify(frozen.stored)));

    test("in a link", async () => {
      await expectShown(await open(`#${frozen.link}`, withFiles(new Profile())), frozen.linkShows);
    });

    test("in saved work", async () => {
      const tab = await open(`#${frozen.savedAt}`, await stored());
      await expectShown(frozen.savedAt ? await tab.resume() : tab, frozen.savedShows);
    });

    test("on the shelf", async () => {
      const tab = await open({ text: frozen.savedShows.text }, await stored());
      await tab.until(() => tab.menu("Your shelf").length);
      await expectShown(await tab.choose("kept"), { ...frozen.savedShows, tokenizer: "kept" });
    });
  });

  test("a link that names a rank file, and no split", async () => {
    const { linkShows } = cases["a rank file at an address"];
    const parameters = { tokenizer: "week.tiktoken", text: linkShows.text };
    await expectShown(await open(parameters, withFiles(new Profile())), linkShows);
  });

  const course = JSON.parse(text("21d3ac7/course.json"));
  const inCourse = () => withSaved(JSON.stringify(course.stored));
  const EVERY_VIEW = {
    text: "all of it 猫",
    merges: 2,
    otherTexts: [{ kind: "text", text: "second" }],
    chat: [{ role: "system" }, { role: "user", content: "My question" }],
    price: "7",
    homework: "97 97",
    lab: "minbpe",
    labCode: { minbpe: "second = 2" },
  };

  test("a link with the work of every view", async () => {
    const tab = await open(`#${course.link}`);
    expect(tab.work).toMatchObject({ ...EVERY_VIEW, view: "lab" });
    expect(tab.ids).toEqual(course.ids);
  });

  test("the saved work of every view, with code and a draft of a lesson", async () => {
    const tab = await open("", await inCourse());
    expect(tab.work).toMatchObject({
      ...EVERY_VIEW,
      labCode: {},
      otherCorpora: [{ corpus: { text: "pasted pasted" } }],
      lessonDraft: "# My draft\n## One\n",
    });
    expect(tab.ids).toEqual(course.ids);
    await (await tab.type("edited")).reload();
    expect(["scratch", "minbpe"].map(tab.page.savedCode)).toEqual(["first = 'שלום'", "second = 2"]);
  });

  test("code is found from any link, and is not copied again after it is deleted", async () => {
    const tab = await open({ lab: "minbpe", stage: "regex" }, await inCourse());
    expect(tab.page.savedCode("minbpe")).toBe("second = 2");
    await tab.act((page) => page.saveCode("minbpe", "newer"));
    await tab.act((page) => page.deleteVersion(page.earlierVersions("minbpe")[0]));
    await tab.follow("");
    expect([tab.page.savedCode("minbpe"), tab.page.earlierVersions("minbpe")]).toEqual([
      "newer",
      [],
    ]);
  });

  test.each([0, 1, 2, 3])("the work in embed %i", async (position) => {
    const { path, fragment, name, text, ids } = course.embeds[position];
    const frame = { host: "http://site.example/host.html", position, name };
    const tab = await open(`${path}#${fragment}`, await inCourse(), frame);
    expect([tab.work.text, tab.ids]).toEqual([text, ids]);
  });

  /** As the rows of "Download my answers". */
  async function sheet(tab: Tab, opening: Promise<unknown>): Promise<string[]> {
    const lesson = (await opening) as OpenLesson;
    await tab.until(() => tab.page.isProgressRead.value);
    const rows = tab.page
      .answersOf(lesson)
      .map(({ step, title, kind, status, answer, tries, sawAnswer }) =>
        ["", lesson.title, step, title, kind, status, answer, tries, sawAnswer ? "yes" : "no"].map(
          String,
        ),
      );
    const csv = await tab.page.ask("answers_csv", { rows });
    return new TextDecoder().decode(csv).trimEnd().split("\r\n");
  }

  test("answers to a lesson of the site", async () => {
    const tab = await open({ lesson: "merges" }, await inCourse());
    expect(await sheet(tab, tab.page.lessonNamed("merges"))).toEqual(
      course.answers.merges.slice(1),
    );
  });

  test("a lesson that was opened from a file, with its answers", async () => {
    const tab = await open(`#${course.lessonFromFile}`, await inCourse());
    const source = String(fixture("lessons/version-1.md"));
    expect((await tab.resume()).work.lessonSource).toBe(source);
    expect(await sheet(tab, tab.page.lessonInText(source))).toEqual(course.answers.file.slice(1));
  });

  test("the first stored answers", async () => {
    const tab = await open(COURSE, await withSaved(text("lesson-progress-v1.json")));
    const [first] = await sheet(
      tab,
      tab.page.lessonInText(String(fixture("lessons/version-1.md"))),
    );
    expect(first).toContain(",number,right,3,");
  });
});

describe("2.0.0", () => {
  test("a link without its corpus knows that corpus", async () => {
    const profile = new Profile();
    profile.files["week.txt"] = "aaabdaaabac\n".repeat(60_000);
    const tab = await open(`#${text("link-v2-without-corpus.txt")}`, profile);
    expect([tab.ids, tab.work.form.vocabSize]).toEqual([[258], "259"]);
    await tab.follow(`#${text("link-v2-without-corpus.txt")}&corpus=week.txt`);
    expect([await tab.nextMerge(), tab.page.differingCorpus.value]).toEqual(["a + a", undefined]);
  });

  test("versions of code, and a lesson from a file with its answer", async () => {
    const { page } = await open("", await withSaved(text("code-and-lessons-v1.json")));
    expect(page.savedCode("scratch")).toBe("second = 'שלום'");
    expect(page.resultOf("scratch/merge")).toBe("pass");
    expect(page.earlierVersions("scratch")).toMatchObject([{ content: { code: "first = 1" } }]);
    const [lesson] = page.openedLessons.value;
    expect(lesson.source).toBe(String(fixture("lessons/version-1.md")));
    expect(page.answersOf(lesson)[0]).toMatchObject({ status: "right", answer: "3" });
  });
});

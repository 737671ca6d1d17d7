// An extended tokenizer is kept and shared as a trained one is.
import { expect, test } from "vitest";
import { open, type Tab } from "./browser/tab";
import { unpacked } from "./examples";

const TEXT = "Доброе утро";
const CORPUS = { kind: "text", text: `${TEXT}! Добрый день!\n` } as const;

const extend = (tab: Tab) => tab.act((page) => page.extendWith(tab.work.tokenizer, CORPUS));
const seen = (tab: Tab) => [tab.ids, tab.tokenizer, tab.page.draft.value.change, tab.error];

test("it survives a reload, a second tab and a link", async () => {
  const author = await open({ text: TEXT });
  const before = author.ids;
  const expected = seen(await extend(author));
  expect(author.ids.length).toBeLessThan(before.length / 4);
  expect(seen(await author.duplicate())).toEqual(expected);
  expect(seen(await open((await author.share()).link))).toEqual(expected);
  expect(seen(await author.reload())).toEqual(expected);
});

test("a link does not give away the corpus that its base was trained on", async () => {
  const author = await open({ text: TEXT });
  await author.trainOnFile("secret.txt");
  const { link, state } = await (await extend(author)).share();
  expect(unpacked(state)).not.toHaveProperty("tokenizer.change.base.recipe");
  expect(unpacked(state)).toHaveProperty("tokenizer.change.base.kind", "files");
  expect((await open(link)).ids).toEqual(author.ids);
});

test("after two changes, the map of ids still starts from the model's tokenizer", async () => {
  const tab = await open();
  const { tokenizer } = tab.work;
  await extend(await extend(tab));
  expect(tab.page.originOf(tab.work.tokenizer)).toEqual(tokenizer);
});

test("Cancel leaves the tokenizer as it was", async () => {
  const tab = await open({ text: TEXT });
  const { ids } = tab;
  await tab.act((page) => [page.extendWith(tab.work.tokenizer, CORPUS), page.cancelTraining()]);
  expect([tab.ids, tab.work.unfinished]).toEqual([ids, null]);
});

test("the panel follows the tokenizer that is chosen", async () => {
  const tab = await open();
  const first = tab.tokenizer as string;
  const extended = (await extend(tab)).tokenizer as string;
  expect((await tab.choose(first)).work.change).toBeNull();
  expect((await tab.choose(extended)).page.isDraftInUse.value).toBe(true);
});

test("a base that does not download is reported once, and found unfinished after a reload", async () => {
  const tab = await open();
  const base = { kind: "preset", id: "gpt2" } as const;
  const { url = "" } = tab.page.tokenizerPreset(base.id) ?? {};
  tab.profile.files[url] = () => Promise.reject(new TypeError("offline"));
  await tab.act((page) => page.extendWith(base, CORPUS));
  expect(tab.error).toContain("Could not load");
  expect(tab.page.interruptedTraining.value).toBeNull();
  expect((await tab.reload()).page.interruptedTraining.value?.change?.base).toEqual(base);
});

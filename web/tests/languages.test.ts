import { expect, test } from "vitest";
import { type Language, languageNamed, search } from "../src/views/languages/names";
import { siteFile } from "./browser/site";
import { open } from "./browser/tab";

const languages: Language[] = JSON.parse(String(siteFile("languages/index.json"))).languages;

test.each(
  Object.entries({
    "de-CH": "deu_1996",
    "en-GB": "eng",
    "es-419": "spa",
    "pt-PT": "por_PT",
    "sr-Latn-RS": "srp_latn",
    "zh-CN": "cmn_hans",
    "zh-TW": "cmn_hant",
    no: "nob",
    tl: "tgl",
    tam_LK: "tam_LK",
    "<b>": undefined,
    xx: undefined,
  }),
)("the tag %s is the translation %s", (tag, code) => {
  expect(languageNamed(languages, tag)?.code).toBe(code);
});

test.each(
  Object.entries({
    தமிழ்: "tam",
    " tieng viet": "vie",
    punjabi: "pan",
    Hausa: "hau_3",
    ger: "deu_1996",
  }),
)("typing %s finds %s first", (typed, code) => {
  expect(search(languages, typed)[0].code).toBe(code);
});

test("a shared link keeps the language and the tokenizer", async () => {
  const tab = await open({ view: "languages", language: "yo", in: "o200k" });
  const { view, language, languageTokenizer } = (await open((await tab.share()).link)).work;
  expect([view, language, languageTokenizer]).toEqual(["languages", "yo", "o200k"]);
});

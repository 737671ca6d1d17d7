// Finding a language by its name or tag.

export interface Language {
  code: string;
  /** Of BCP 47. */
  tag: string;
  name: string;
  /** In the language itself. These two are empty where Unicode's CLDR has none. */
  ownName: string;
  otherName: string;
  /** The file that holds its translation, beside a few others. */
  file: string;
}

/** By its code in the declaration's data, or by a tag such as "pt-PT" or "zh-TW". */
export function languageNamed(languages: Language[], name: string): Language | undefined {
  const coded = languages.find(({ code }) => code === name);
  if (coded || !/^[a-z]{2,3}(-[a-z]{4})?(-[a-z]{2}|-\d{3})?$/i.test(name)) return coded;
  const wanted = new Intl.Locale(name.replace(/^no\b/, "nb")).maximize();
  const likeness = ({ tag }: Language) => {
    const { script, region } = new Intl.Locale(tag).maximize();
    return 2 * Number(script === wanted.script) + Number(region === wanted.region);
  };
  return languages
    .filter(({ tag }) => tag.split("-")[0] === wanted.language)
    .sort((one, other) => likeness(other) - likeness(one))[0];
}

const plain = (name: string) => name.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

/** Those with a name that holds `typed`, whatever the case and accents. The closest come first. */
export function search(languages: Language[], typed: string): Language[] {
  const wanted = plain(typed.trim());
  const closeness = ({ name, ownName, otherName, tag }: Language) => {
    const names = [name, ownName, otherName].map(plain);
    const tests = [
      names.some((each) => each.includes(wanted)),
      names.some((each) => each.startsWith(wanted)),
      [...names, tag].includes(wanted),
      names[0] === wanted,
    ];
    return tests.lastIndexOf(true) + 1;
  };
  return wanted ? languages.filter(closeness).sort((a, b) => closeness(b) - closeness(a)) : [];
}

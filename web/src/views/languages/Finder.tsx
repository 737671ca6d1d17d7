import { useSignal } from "@preact/signals";
import { work } from "../../state/work";
import { Button, bound, TextField } from "../../ui/controls";
import { type Language, search } from "./names";

const MOST_SHOWN = 12;

export const OwnName = ({ of: { name, ownName, tag } }: { of: Language }) =>
  ownName && !name.startsWith(ownName) ? (
    <bdi class="own-name" lang={tag}>
      {ownName}
    </bdi>
  ) : null;

export function Finder({ languages }: { languages: Language[] }) {
  const typed = useSignal("");
  const matches = search(languages, typed.value);
  const choose = ({ code }: Language) => {
    work.language.value = code;
    typed.value = "";
  };
  const more = matches.length - MOST_SHOWN;
  return (
    <div class="finder stack tight">
      <TextField
        label={`Find your language among ${languages.length} translations`}
        placeholder="Its own name or its English one"
        inputMode="search"
        testId="language"
        {...bound(typed)}
        onEnter={() => matches.length && choose(matches[0])}
      />
      <div class="row" role="status">
        {matches.slice(0, MOST_SHOWN).map((language) => (
          <Button key={language.code} onClick={() => choose(language)}>
            {language.name} <OwnName of={language} />
          </Button>
        ))}
        {more > 0 && <span class="hint">and {more} more</span>}
        {typed.value.trim() && !matches.length && (
          <span class="hint">
            No translation has that name. Try the English name, or put your own text into Compare.
          </span>
        )}
      </div>
    </div>
  );
}

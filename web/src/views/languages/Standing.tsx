import { whole } from "../../format";
import { work } from "../../state/work";
import { Button, into } from "../../ui/controls";
import { Folded } from "../../ui/Folded";
import { Table } from "../../ui/Table";
import type { Found } from "./data";
import { OwnName } from "./Finder";
import { type Row, times } from "./rows";

/** The languages that the tokenizer keeps, the cheapest first. None for the user's own. */
function ranking({ languages, tokens }: Found, { key, english }: Row) {
  return languages
    .flatMap((language, at) => {
      const count = tokens[key]?.[at];
      return count && english.tokens ? { language, count, premium: count / english.tokens } : [];
    })
    .sort((one, other) => one.count - other.count);
}

export function standing(found: Found, row: Row): string {
  const kept = ranking(found, row);
  const own = kept.find(({ language }) => language === found.language);
  if (!own) return "";
  const cheaper = kept.filter(({ count }) => count < own.count).length;
  const which = kept.length < found.languages.length ? " that it keeps whole" : "";
  const verb = cheaper === 1 ? "is" : "are";
  return `Of the ${kept.length} translations${which}, ${cheaper || "none"} ${verb} cheaper.`;
}

export function Standing({ found, row }: { found: Found; row: Row }) {
  const kept = ranking(found, row);
  if (!kept.length) return null;
  const [first, last] = [kept[0], kept[kept.length - 1]];
  const place = kept.findIndex(({ language }) => language === found.language);
  const height = (count: number) => (100 * count) / last.count;
  const outline = kept.map(({ count }, at) => `V${100 - height(count)}H${at + 1}`).join("");
  const spoiled = found.languages.length - kept.length;
  return (
    <figure class="chart standing" data-testid="standing">
      <figcaption>All languages in {row.name}</figcaption>
      <div class="skyline" aria-hidden="true">
        <svg viewBox={`0 0 ${kept.length} 100`} preserveAspectRatio="none" aria-hidden="true">
          <path d={`M0 100${outline}V100z`} />
        </svg>
        {place >= 0 && (
          <span
            class={2 * place > kept.length ? "pin late" : "pin"}
            style={{ left: `${(100 * (place + 0.5)) / kept.length}%` }}
          >
            <b>
              {found.language.name} {times(kept[place].premium)}
            </b>
          </span>
        )}
      </div>
      <p class="row spread hint">
        {[first, last].map(({ language, premium }) => (
          <span>
            {language.name} {times(premium)}
          </span>
        ))}
      </p>
      {spoiled > 0 && (
        <p class="hint">It loses or changes the text of {spoiled} more, so those have no place.</p>
      )}
      <Folded summary="Show as a table">
        <Table
          label="All languages"
          columns={["Language", "Tokens", "Over English"]}
          current={place}
          rows={kept.map(({ language, count, premium }) => [
            <Button class="link" onClick={() => into(work.language)(language.code)}>
              {language.name} <OwnName of={language} />
            </Button>,
            whole(count),
            times(premium),
          ])}
        />
      </Folded>
    </figure>
  );
}

import { counted, whole } from "../../format";
import { specialsClause } from "../../names";
import { ask } from "../../python/ask";
import type { ComparedRow } from "../../python/messages";
import { mergesInUse } from "../../state/encoding";
import { useQuery } from "../../state/query";
import { work } from "../../state/work";
import { runningText } from "../../tokens/runningText";
import { Answer, Busy, Empty } from "../../ui/notices";
import { Scroller } from "../../ui/Scroller";
import { MergeSlider, TextBox } from "../shared";
import { loadContenders, namesOf } from "./contenders";
import { LanguageCosts } from "./LanguageCosts";
import { Rivals } from "./Rivals";

type Row = ComparedRow & { name: string };

function Cuts({ row, place }: { row: Row; place: number }) {
  const disputed = new Set(row.disputed);
  return (
    <figure class="chart" data-testid="compared" data-value={row.total}>
      <figcaption>
        {row.name}: {counted(row.total, "token")}
      </figcaption>
      <Scroller label={`${place + 1}. ${row.name}`} class="pane">
        <div class="running">
          {runningText(row.layout, (n) => ({
            class: `c${row.colours[n]}${disputed.has(n) ? " disputed" : ""}`,
            title: `id ${row.ids[n]}`,
          }))}
        </div>
      </Scroller>
    </figure>
  );
}

export function Compare() {
  const compared = useQuery((call) => {
    const args = { text: work.text.value, special: work.special.value, merges: mergesInUse.value };
    return loadContenders(call)?.then(async (contenders) => {
      const tokenizers = contenders.map(({ held }) => held);
      const { rows, drawnCharacters } = await ask("compare", { tokenizers, ...args }, call);
      const names = namesOf(contenders, args.merges);
      const named = rows.map((row, index) => ({ ...row, name: names[index] }));
      return { ...args, drawnCharacters, rows: named };
    });
  });
  return (
    <>
      <TextBox />
      <MergeSlider />
      <Rivals />
      <Answer to={compared} otherwise={<Busy />}>
        {({ text, special, drawnCharacters, rows }) =>
          text ? (
            <>
              {drawnCharacters && (
                <p class="note">
                  The counts are of the whole text. Only its first {whole(drawnCharacters)}{" "}
                  characters are drawn.
                </p>
              )}
              <div class="columns compared">
                {rows.map((row, place) => (
                  <Cuts row={row} place={place} />
                ))}
              </div>
              <p class="hint">
                <span class="token plain disputed">A bar</span> marks a cut that some other
                tokenizer does not make. Here {specialsClause(special)}.
              </p>
            </>
          ) : (
            <Empty>Type something to see where the tokenizers disagree.</Empty>
          )
        }
      </Answer>
      <LanguageCosts />
    </>
  );
}

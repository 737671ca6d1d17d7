// Tokens before and after, on the corpus's held-back text and on English.

import { counted, size, whole } from "../../format";
import { Reply } from "../../parts/notices";
import { ask } from "../../python/ask";
import type { MeasuredPart, MeasuredTokens } from "../../python/messages";
import { heldCorpus } from "../../state/corpus";
import { loadTokenizer } from "../../state/loading";
import { isLocked, offeredViews } from "../../state/presentation";
import { useQuery } from "../../state/query";
import { corpusTopic, isSmallCorpus } from "../../state/sources";
import { replaceDraft } from "../../state/switching";
import { readyTokenizer } from "../../state/tokenizer";
import { train } from "../../state/training";
import { work } from "../../state/work";
import { TokenPane } from "../../tokens/TokenPane";
import { Button, into } from "../../ui/controls";
import { Table } from "../../ui/Table";

const ENGLISH = { kind: "preset", id: "harbour" } as const;

/** Lost text is no saving, so it has no figure. */
function difference({ rows: [before, after] }: MeasuredPart): string {
  if (!before.bytesPerToken || !after.bytesPerToken) return "–";
  const percent = Math.abs(100 * (after.tokens / before.tokens - 1));
  const direction = after.tokens < before.tokens ? "fewer" : "more";
  return percent ? `${percent < 1 ? "<1" : Math.round(percent)}% ${direction}` : "the same";
}

const count = ({ tokens, loss }: MeasuredTokens) => `${whole(tokens)}${loss && ` (${loss})`}`;

const row = (name: string, part: MeasuredPart) => [
  `${name}, ${size(part.bytes).replace(" ", "\u00a0")}`,
  ...part.rows.map(count),
  <b>{difference(part)}</b>,
];

const Passage = ({ label, of: { passage } }: { label: string; of: MeasuredTokens }) => (
  <figure class="chart">
    <figcaption>
      {label}: {counted(passage.ids.length, "token")}
    </figcaption>
    <TokenPane label={label} of={passage} />
  </figure>
);

export function Gain() {
  const gain = useQuery((call) => {
    const after = readyTokenizer.value;
    if (!after?.recipe?.change) return undefined;
    const [recipe, change] = [after.recipe, after.recipe.change];
    return loadTokenizer(change.base, call).then(async (before) => {
      const args = { tokenizers: [before.held, after.held], held_back: true };
      const own = await ask("measure_part", { ...args, corpus: heldCorpus(recipe.corpus) }, call);
      const english = { ...args, corpus: heldCorpus(ENGLISH), share: 0 };
      return {
        recipe,
        change,
        before,
        after,
        own,
        english: await ask("measure_part", english, call),
      };
    });
  });
  return (
    <Reply to={gain}>
      {({ recipe, change, before, after, own, english }) => {
        const added = after.info.vocabSize - before.info.vocabSize;
        const split = change.action === "extend" && !isLocked.value && own.betterSplit;
        const again = (split: string) => {
          replaceDraft({ ...recipe, name: undefined, change: { ...change, split } });
          train();
        };
        return (
          <>
            <p class="headline">
              <bdi>{before.name}</bdi> {added < 0 ? "gave up" : "gained"}{" "}
              {counted(Math.abs(added), "token")} for <bdi>{corpusTopic(recipe.corpus)}</bdi>.
            </p>
            <Table
              label="Tokens before and after"
              columns={["Text", "Tokens before", "After", "Change"]}
              rows={[
                row(own.isHeldBack ? "Held-back text" : "Its own training text", own),
                row("English sample", english),
              ]}
            />
            <p class="hint">
              {own.isHeldBack
                ? "The held-back text is a part of the corpus that training never saw."
                : "Nothing of this corpus could be held back, so new text will do worse."}{" "}
              {isSmallCorpus(recipe.corpus) &&
                !isLocked.value &&
                "A corpus this short is only a trial. For a model, open megabytes of your own text."}{" "}
              {offeredViews.value.includes("languages") && (
                <Button class="link" onClick={() => into(work.view)("languages")}>
                  See it in Languages
                </Button>
              )}
            </p>
            {split && (
              <p class="note row spread">
                Its split cuts these words at their vowel signs or accents, which limits the gain.
                <Button class="small" onClick={() => again(split)}>
                  Extend again with whole words
                </Button>
              </p>
            )}
            <div class="columns compared">
              <Passage label="A passage before" of={own.rows[0]} />
              <Passage label="After" of={own.rows[1]} />
            </div>
          </>
        );
      }}
    </Reply>
  );
}

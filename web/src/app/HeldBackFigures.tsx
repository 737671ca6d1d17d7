import { Reply } from "../parts/notices";
import { ask } from "../python/ask";
import type { MeasuredPart } from "../python/messages";
import { heldCorpus } from "../state/corpus";
import { isDraftInUse } from "../state/draft";
import { useQuery } from "../state/query";
import { readyTokenizer } from "../state/tokenizer";

const written = ({ rows: [{ bytesPerToken, loss }] }: MeasuredPart) =>
  [bytesPerToken?.toFixed(2), loss].filter(Boolean).join(", ");

/** How the panel's tokenizer does on the text that its training held back. */
export function HeldBackFigures() {
  const parts = useQuery((call) => {
    const { held, recipe } = (isDraftInUse.value && readyTokenizer.value) || {};
    const share = Number(recipe?.form.holdBack);
    if (!held || !recipe || recipe.change || !share) return undefined;
    const args = { tokenizers: [held], corpus: heldCorpus(recipe.corpus), share };
    return Promise.all(
      [true, false].map((held_back) => ask("measure_part", { ...args, held_back }, call)),
    );
  });
  return (
    <Reply to={parts}>
      {([unseen, seen]) => (
        <p class="hint" data-testid="held-back">
          Bytes per token: {written(seen)} on its training text
          {unseen.isHeldBack ? (
            <>
              , and <b>{written(unseen)} on the held-back text</b>.
            </>
          ) : (
            ". This corpus has no passage to hold back."
          )}
        </p>
      )}
    </Reply>
  );
}

// The corpus as the books print it: each distinct word once, with its count.

import { counted, whole } from "../../format";
import type { ShownStep } from "../../python/messages";
import { Chip } from "../../tokens/Chip";
import { Scroller } from "../../ui/Scroller";
import { BareTable } from "../../ui/Table";
import { drawn, useRevealedMerge } from "./Passages";

export function WordTable({ step, showsMerge }: { step: ShownStep; showsMerge: boolean }) {
  const { rows, isWhole, vocabulary } = step.table;
  const pane = useRevealedMerge(step, showsMerge);
  return (
    <>
      <Scroller label="The word table" class="pane word-table" data-part="tokens" element={pane}>
        <BareTable
          columns={["Count", "Word"]}
          rows={rows.map((word) => [
            whole(word.weight),
            <div class="running">{drawn(word, showsMerge)}</div>,
          ])}
        />
      </Scroller>
      {!isWhole && <p class="hint">{counted(rows.length, "word")} near the next merge.</p>}
      {vocabulary && (
        <p class="vocabulary-so-far" data-testid="vocabulary-so-far">
          <span class="hint">Vocabulary:</span>
          {vocabulary.map((token) => [" ", <Chip of={token} />])}
        </p>
      )}
    </>
  );
}

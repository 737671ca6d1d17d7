// The corpus at one step: as running text, or as the books' table of words.
import { useSignal } from "@preact/signals";
import { counted } from "../../format";
import { trainingInUse } from "../../parts/training";
import type { ShownStep } from "../../python/messages";
import { into, Segmented } from "../../ui/controls";
import { Passages } from "./Passages";
import { WordTable } from "./WordTable";

const FORMS = { text: "Text", words: "Word table" };

export function Corpus({ step, showsMerge }: { step: ShownStep; showsMerge: boolean }) {
  const chosen = useSignal<keyof typeof FORMS>();
  const form = trainingInUse.value?.form;
  const hasChoice = !step.isWordCounts && form?.split !== "none";
  const usual =
    step.isWordCounts || (hasChoice && form && form.alphabet !== "bytes") ? "words" : "text";
  const shown = (hasChoice && chosen.value) || usual;
  const Shown = shown === "words" ? WordTable : Passages;
  return (
    <figure class="chart">
      <figcaption class="row spread">
        <span>
          The corpus now:{" "}
          <span data-testid="corpus-tokens" data-value={step.corpusTokens}>
            {counted(step.corpusTokens, "token")}
          </span>
        </span>
        {hasChoice && (
          <Segmented
            label="Show the corpus as"
            value={shown}
            options={FORMS}
            onChange={into(chosen)}
          />
        )}
      </figcaption>
      {step.corpusTokens ? (
        <Shown step={step} showsMerge={showsMerge} />
      ) : (
        <p class="hint">The corpus is empty. Give it some text.</p>
      )}
      {showsMerge && <p class="hint">The next merge joins the pairs marked in solid blue.</p>}
    </figure>
  );
}

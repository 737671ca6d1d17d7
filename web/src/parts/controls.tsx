// Controls that several views show.
import { counted } from "../format";
import { mergesInUse } from "../state/encoding";
import { corpusName } from "../state/sources";
import { ownCorpus, readyTokenizer, type Tokenizer } from "../state/tokenizer";
import { work } from "../state/work";
import { bound, into, Select } from "../ui/controls";
import { Slider } from "../ui/Slider";
import { TextArea } from "./TextArea";

/** Such as "GPT-2, first 10 merges". */
export const nameWithMerges = ({ name }: Tokenizer, merges: number | null) =>
  merges === null ? name : `${name}, first ${counted(merges, "merge")}`;

export const TextBox = () => (
  <TextArea
    label="Your text"
    testId="text"
    placeholder="Type or paste anything"
    {...bound(work.text)}
  />
);

export function MergeSlider() {
  if (!readyTokenizer.value?.info.abilities.includes("merges")) return null;
  const { mergeCount } = readyTokenizer.value.info;
  return (
    <Slider
      before="Use the first"
      after="merges"
      testId="merges"
      part="slider"
      value={mergesInUse.value ?? mergeCount}
      max={mergeCount}
      onInput={into(work.merges)}
    />
  );
}

/** Offered when the training panel holds another corpus than the tokenizer was trained on. */
export function CorpusChoice() {
  if (!ownCorpus.value) return null;
  return (
    <div class="row inline-fields">
      <Select
        label="Count tokens in"
        value={work.countsPanelCorpus.value ? "panel" : "own"}
        options={{
          own: `${corpusName(ownCorpus.value)}, which it was trained on`,
          panel: `${corpusName(work.corpus.value)}, from the training panel`,
        }}
        onChange={(which) => into(work.countsPanelCorpus)(which === "panel")}
      />
    </div>
  );
}

// Controls that several views show.
import { corpusName, corpusSource } from "../state/corpus";
import { mergesInUse } from "../state/encoding";
import { readyTokenizer } from "../state/tokenizer";
import { work } from "../state/work";
import { into, TextField } from "../ui/controls";
import { Slider } from "../ui/Slider";

export const TextBox = () => (
  <TextField
    label="Your text"
    testId="text"
    rows={3}
    placeholder="Type or paste anything"
    value={work.text.value}
    onInput={into(work.text)}
  />
);

export function MergeSlider() {
  if (!readyTokenizer.value) return null;
  const { mergeCount } = readyTokenizer.value.info;
  return (
    <Slider
      before="Use the first"
      after="merges"
      testId="merges"
      value={mergesInUse.value ?? mergeCount}
      max={mergeCount}
      onInput={into(work.merges)}
    />
  );
}

/** The corpus and settings of the training panel, which may be out of sight. */
export function TrainingSettings() {
  const { split, tieBreak } = work.form.value;
  return (
    <>
      <b>{corpusName(corpusSource.value)}</b> with the split <b>{split}</b> and the tie rule{" "}
      <b>{tieBreak}</b>
    </>
  );
}

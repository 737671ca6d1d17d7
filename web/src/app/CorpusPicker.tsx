import { batch } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { size } from "../format";
import { FieldMenu } from "../parts/FieldMenu";
import { Notes, ProblemAt } from "../parts/notices";
import {
  addCorpusFiles,
  chooseCorpus,
  corpusInfo,
  editCorpus,
  forgetCorpus,
  openCorpus,
  openCorpusFiles,
  recallFields,
  undoIfRefused,
} from "../state/corpus";
import { corpusMenu } from "../state/corpusMenu";
import { totalSize } from "../state/files";
import { keepAsEarlierWork } from "../state/saving";
import { type CorpusSource, corpusPreset, MOBY_DICK } from "../state/sources";
import { work } from "../state/work";
import { Button, Checkbox, FileButton, onePress, Select, TextField } from "../ui/controls";

function remove(corpus: CorpusSource): void {
  keepAsEarlierWork();
  batch(() => {
    chooseCorpus(MOBY_DICK);
    forgetCorpus(corpus);
  });
}

function Files({ corpus }: { corpus: CorpusSource & { kind: "files" } }) {
  const { files, exact, words } = corpus;
  undoIfRefused();
  const change = (changes: Partial<typeof corpus>) =>
    openCorpus({ ...corpus, ...changes }, editCorpus);
  return (
    <>
      <p class="hint">{size(totalSize(files))}, read on this computer.</p>
      {files.length > 1 && (
        <p class="hint file-names">{files.map(({ name }) => name).join(", ")}</p>
      )}
      <div class="row">
        <FileButton testId="corpus-more-files" onFiles={(more) => addCorpusFiles(corpus, more)}>
          Add files
        </FileButton>
        <Button class="link" {...onePress(() => remove(corpus))}>
          Close this corpus
        </Button>
      </div>
      <Checkbox checked={exact} onChange={(on) => change({ exact: on })}>
        Exact bytes: keep line ends and BOM
      </Checkbox>
      <Checkbox checked={words} onChange={(on) => change({ words: on })}>
        Read as word counts
      </Checkbox>
    </>
  );
}

function Details({ corpus }: { corpus: CorpusSource }) {
  if (corpus.kind === "preset") {
    const preset = corpusPreset(corpus.id);
    return <p class="hint">{preset && `${preset.about} ${size(preset.bytes)}.`}</p>;
  }
  if (corpus.kind === "url") return null;
  if (corpus.kind === "files") return <Files corpus={corpus} />;
  const isWords = corpus.kind === "words";
  return (
    <TextField
      label={isWords ? "A word and its count on each line" : "Text to train on"}
      placeholder={isWords ? "low 5\nlower 2\nnewest 6" : "Paste or type here"}
      rows={5}
      value={corpus.text}
      onChange={(text) => editCorpus({ ...corpus, text })}
    />
  );
}

export function CorpusPicker() {
  const corpus = work.corpus.value;
  useEffect(() => void recallFields(corpus), [corpus]);
  const { entries, chosenKey } = corpusMenu.value;
  const choose = (key: string) => {
    const chosen = entries.find((entry) => entry.key === key)?.corpus;
    if (chosen && key !== chosenKey) chooseCorpus(chosen);
  };
  return (
    <div class="stack tight" data-part="corpus">
      <Select
        label="Corpus"
        value={chosenKey}
        options={Object.fromEntries(entries.map(({ key, name }) => [key, name]))}
        onChange={choose}
      />
      <Details corpus={corpus} />
      <FieldMenu
        corpus={corpus}
        info={corpusInfo.value}
        onChange={(changed) => openCorpus(changed, editCorpus)}
      />
      <div class="drop-zone row">
        <FileButton testId="corpus-file" onFiles={openCorpusFiles}>
          Text files
        </FileButton>
        <span class="hint">or drop them here</span>
      </div>
      <Notes notes={corpusInfo.value.notes} />
      <ProblemAt place="corpus" />
    </div>
  );
}

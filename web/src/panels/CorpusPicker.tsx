import { size } from "../format";
import { site } from "../site";
import {
  corpusName,
  corpusNotes,
  corpusPreset,
  corpusSource,
  openCorpus,
  openCorpusFiles,
  presetForm,
  setCorpus,
} from "../state/corpus";
import { totalSize } from "../state/files";
import type { CorpusSource } from "../state/schema";
import { editForm } from "../state/work";
import { Checkbox, FileButton, Select, TextField } from "../ui/controls";
import { Notes, ProblemAt } from "../ui/notices";

const OWN = { ":text": "Paste a text…", ":words": "Paste word counts…" };

/** The user's own corpora by menu entry, so that a look at another loses nothing. */
const setAside = new Map<string, CorpusSource>();

const entryOf = (source: CorpusSource) =>
  source.kind === "preset" ? source.id : `:${source.kind}`;

function choose(entry: string): void {
  const earlier = setAside.get(entry);
  if (earlier) ("text" in earlier ? setCorpus : openCorpus)(earlier);
  else if (entry in OWN) setCorpus({ kind: entry === ":text" ? "text" : "words", text: "" });
  else {
    setCorpus({ kind: "preset", id: entry });
    editForm(presetForm(entry));
  }
}

function Details({ source }: { source: CorpusSource }) {
  if (source.kind === "preset") {
    const preset = corpusPreset(source.id);
    return <p class="hint">{preset && `${preset.about} ${size(preset.bytes)}.`}</p>;
  }
  if (source.kind === "url") return null;
  if (source.kind === "files") {
    return (
      <>
        <p class="hint">{size(totalSize(source.files))}, read on this computer.</p>
        <Checkbox checked={source.exact} onChange={(exact) => openCorpus({ ...source, exact })}>
          Exact bytes: keep line ends and BOM
        </Checkbox>
        <Checkbox checked={source.words} onChange={(words) => openCorpus({ ...source, words })}>
          Read as word counts
        </Checkbox>
      </>
    );
  }
  const isWords = source.kind === "words";
  return (
    <TextField
      label={isWords ? "A word and its count on each line" : "Text to train on"}
      placeholder={isWords ? "low 5\nlower 2\nnewest 6" : "Paste or type here"}
      rows={5}
      value={source.text}
      onInput={(text) => setCorpus({ ...source, text })}
    />
  );
}

export function CorpusPicker() {
  const source = corpusSource.value;
  if (source.kind !== "preset") setAside.set(entryOf(source), source);
  const opened = [...setAside].filter(([entry]) => !(entry in OWN));
  const options = Object.fromEntries([
    ...site.corpora.map(({ id, name }) => [id, name]),
    ...opened.map(([entry, other]) => [entry, corpusName(other)]),
    ...Object.entries(OWN),
  ]);
  return (
    <div class="stack tight">
      <Select label="Corpus" value={entryOf(source)} options={options} onChange={choose} />
      <Details source={source} />
      <div class="drop-zone">
        <FileButton testId="corpus-file" onFiles={openCorpusFiles}>
          Text files
        </FileButton>
        <span class="hint">or drop them here</span>
      </div>
      <Notes notes={corpusNotes.value} />
      <ProblemAt place="corpus" />
    </div>
  );
}

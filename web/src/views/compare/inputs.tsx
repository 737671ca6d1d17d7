import { FieldMenu } from "../../parts/FieldMenu";
import { Notes } from "../../parts/notices";
import { TextArea } from "../../parts/TextArea";
import { MOST_TEXTS } from "../../python/declared";
import { site } from "../../site";
import { type CorpusSource, corpusName } from "../../state/sources";
import { work } from "../../state/work";
import { Button, CloseButton, FileButton, onePress } from "../../ui/controls";
import { addFiles, addTexts, isCompared, type Outcome, removeText, replaceText } from "./texts";

const CORPORA = site.corpora.filter(({ kind, settings }) => kind === "text" && !settings?.like);

interface Props {
  place: number;
  source: CorpusSource;
  outcome?: Outcome;
}

export function OtherText({ place, source, outcome }: Props) {
  const label = `Text ${place + 1}`;
  const info = isCompared(outcome) ? outcome.info : undefined;
  const change = (changed: CorpusSource) => replaceText(place, changed);
  return (
    <div class="other-text stack tight">
      {source.kind === "text" ? (
        <TextArea
          label={label}
          testId={`text${place + 1}`}
          placeholder="Type or paste"
          value={source.text}
          onChange={(text) => change({ kind: "text", text })}
        />
      ) : (
        <>
          <div class="field">
            <span>{label}</span>
            <bdi class="text-name">{corpusName(source)}</bdi>
          </div>
          <FieldMenu corpus={source} info={info} onChange={change} />
          <Notes notes={info?.notes ?? []} />
        </>
      )}
      <CloseButton label={`Remove text ${place + 1}`} {...onePress(() => removeText(place))} />
    </div>
  );
}

export function MoreTexts() {
  if (work.otherTexts.value.length + 1 >= MOST_TEXTS) {
    return <p class="hint">Compare takes at most {MOST_TEXTS} texts.</p>;
  }
  const type = onePress(() => addTexts({ kind: "text", text: "" }));
  return (
    <div class="row">
      <Button class={work.otherTexts.value.length ? undefined : "link"} {...type}>
        Add a text
      </Button>
      {work.otherTexts.value.length > 0 && (
        <>
          <FileButton testId="compare-files" onFiles={addFiles}>
            Add files
          </FileButton>
          <select
            class="more-rivals"
            aria-label="Add a corpus"
            value=""
            onChange={({ currentTarget }) => addTexts({ kind: "preset", id: currentTarget.value })}
          >
            <option value="">Add a corpus…</option>
            {CORPORA.map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </select>
        </>
      )}
    </div>
  );
}

import { useSignal } from "@preact/signals";
import { MergesChoice, useTaken } from "../parts/MergesChoice";
import { Empty, Failed, ProblemAt } from "../parts/notices";
import { attempt } from "../state/activity";
import { moveToEarlierWork } from "../state/recent";
import {
  deleteForGood,
  keepOnShelf,
  putBack,
  removed,
  removeFromShelf,
  shelf,
} from "../state/shelf";
import { isEqual, type TokenizerSource, tokenizerName } from "../state/sources";
import { openingName, openTokenizer } from "../state/switching";
import { isTraining, trainingInSteps } from "../state/training";
import { work } from "../state/work";
import { ConfirmButton } from "../ui/ConfirmButton";
import { Button, into, onePress, TextField } from "../ui/controls";
import { Dialog, opens } from "../ui/Dialog";
import { KeptList, KeptRow } from "../ui/Kept";

const trying = (action: () => Promise<unknown>) => () => attempt("shelf", action);

function KeepForm() {
  const typed = useSignal<string>();
  // While another tokenizer is on its way, it is not clear which one the user means.
  const isChanging = isTraining.value || trainingInSteps.busy.value || openingName.value;
  const { part, taken } = useTaken();
  const inUse = isChanging || taken.busy.value ? undefined : taken.value.value;
  const name = typed.value ?? inUse?.name ?? "";
  const keep = () => inUse && attempt("shelf", () => keepOnShelf(name, inUse.source));
  return (
    <div class="stack tight">
      <MergesChoice of={part} />
      {taken.error.value && <Failed query={taken} />}
      <div class="row toolbar">
        <TextField
          label="Keep this tokenizer as"
          value={name}
          onChange={into(typed)}
          onEnter={keep}
        />
        <Button class="primary" disabled={!inUse} {...onePress(keep)}>
          Keep
        </Button>
      </div>
      <p class="hint" role="status">
        {inUse ? `This keeps ${inUse.name}.` : "Waiting for the tokenizer…"}
      </p>
    </div>
  );
}

function Use({ source }: { source: TokenizerSource }) {
  const use = async () => {
    if (await openTokenizer(source, { place: "shelf" })) opens(null)();
  };
  return (
    <Button class="small" {...onePress(use)}>
      Use
    </Button>
  );
}

export function Shelf() {
  const others = work.recent.value.filter((other) => !isEqual(other, work.tokenizer.value));
  return (
    <Dialog title="Your shelf">
      <KeepForm />
      <ProblemAt place="shelf" />
      {!shelf.value.length && (
        <Empty>Tokenizers that you keep stay in this browser, to use and to compare.</Empty>
      )}
      <KeptList
        title="On the shelf"
        rows={shelf.value.map((item) => (
          <KeptRow key={item.label.id} name={item.name}>
            <Use source={item.source} />
            <ConfirmButton
              class="small"
              question="Take it off the shelf?"
              onConfirm={() => removeFromShelf(item)}
            >
              Remove
            </ConfirmButton>
          </KeptRow>
        ))}
      />
      <KeptList
        title="Removed from the shelf"
        rows={removed.value.map((item) => (
          <KeptRow key={item.label.id} name={item.name}>
            <Button class="small" {...onePress(trying(() => putBack(item)))}>
              Put back
            </Button>
            <ConfirmButton
              class="small"
              question="Delete for good?"
              onConfirm={trying(() => deleteForGood(item))}
            >
              Delete
            </ConfirmButton>
          </KeptRow>
        ))}
      />
      <KeptList
        title="Other tokenizers in this work"
        rows={others.map((source) => (
          <KeptRow key={source} name={tokenizerName(source)}>
            <Button class="small" {...onePress(() => moveToEarlierWork(source))}>
              Move to earlier work
            </Button>
          </KeptRow>
        ))}
      />
    </Dialog>
  );
}

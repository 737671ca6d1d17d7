import { when } from "../format";
import { Empty, ProblemAt } from "../parts/notices";
import { attempt } from "../state/activity";
import { deleteEarlierWork, earlierWork } from "../state/earlier";
import { describePlace } from "../state/place";
import { restore } from "../state/routing";
import type { Label } from "../state/stored/version2";
import { ConfirmButton } from "../ui/ConfirmButton";
import { Button, onePress } from "../ui/controls";
import { Dialog, opens } from "../ui/Dialog";
import { KeptRow } from "../ui/Kept";

const deleting = (labels: Label[]) => () => attempt("earlier", () => deleteEarlierWork(labels));

function Row({ label }: { label: Label }) {
  const { title, details, place, editedAt } = label;
  const saved = `${editedAt > 0 ? when(editedAt) : "Saved"} ${describePlace(place)}`;
  const bringBack = async () => {
    if (await restore(label)) opens(null)();
  };
  return (
    <KeptRow name={title.trim() || "No text"} hints={[details, saved]}>
      <Button class="small" {...onePress(bringBack)}>
        Restore
      </Button>
      <ConfirmButton class="small" question="Delete for good?" onConfirm={deleting([label])}>
        Delete
      </ConfirmButton>
    </KeptRow>
  );
}

export function EarlierWork() {
  const labels = earlierWork.value;
  return (
    <Dialog title="Earlier work">
      <p>
        This browser keeps your earlier work until you delete it. If you restore some, your present
        work comes here. Work that is open in another tab cannot be deleted.
      </p>
      <ProblemAt place="earlier" />
      {labels.length ? (
        <ul class="kept">
          {labels.map((label) => (
            <Row key={label.id} label={label} />
          ))}
        </ul>
      ) : (
        <Empty>There is no earlier work.</Empty>
      )}
      {labels.length > 1 && (
        <div class="row">
          <ConfirmButton
            class="small"
            question={`Delete all ${labels.length} for good?`}
            onConfirm={deleting(labels)}
          >
            Delete all
          </ConfirmButton>
        </div>
      )}
    </Dialog>
  );
}

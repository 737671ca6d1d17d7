import { counted, whole } from "../../format";
import type { MarkedText, Verdict as VerdictData } from "../../python/messages";
import { isLocked } from "../../state/options";
import { retrainWith } from "../../state/training";
import { PlainChip } from "../../tokens/Chip";
import { Button } from "../../ui/controls";
import { Table } from "../../ui/Table";

type Difference = NonNullable<VerdictData["difference"]>;

const pairOf = ([left, right]: [MarkedText, MarkedText]) => (
  <span class="pair">
    <PlainChip text={left} /> + <PlainChip text={right} />
  </span>
);

function diagnosis({ ours, ourCount, theirCount }: Difference): string {
  if (!ours) return "No pair is left by then, so training should have stopped.";
  if (!theirCount) return "Your pair is not in the corpus by then. Is it the same corpus?";
  if (theirCount === ourCount) return "The two pairs tie, so look at how you settle ties.";
  return "Your pair is not the most frequent. Look at how you count, and count anew after a merge.";
}

function Explanation({ of: { explanation, total } }: { of: VerdictData }) {
  if (!explanation) return <p>No other split or tie rule explains it.</p>;
  const { split, tieBreak, matched } = explanation;
  return (
    <div class="row spread">
      <p>
        With the split <b>{split}</b> and the tie rule <b>{tieBreak}</b>,{" "}
        {matched === total ? "every merge agrees." : `your first ${whole(matched)} agree.`}
      </p>
      {!isLocked.value && (
        <Button onClick={() => retrainWith({ split, tieBreak })}>Use these settings</Button>
      )}
    </div>
  );
}

export function Verdict({ of }: { of: VerdictData }) {
  const { total, wanted, difference } = of;
  if (!difference) {
    return (
      <div class="verdict right" role="status" data-testid="verdict">
        <p class="headline">
          {total === 1 ? "Your merge agrees" : `All ${whole(total)} merges agree`} with ours.
        </p>
        {total !== wanted && <p>But the vocabulary size asks for {counted(wanted, "merge")}.</p>}
      </div>
    );
  }
  const { number, ours, ourCount, theirs, theirCount } = difference;
  return (
    <div class="verdict stack" role="status" data-testid="verdict">
      <p class="headline">
        Merge {whole(number)} of {whole(total)} is the first that differs.
      </p>
      <Table
        label="The two merges"
        columns={["Whose", "Pair", "Occurs"]}
        rows={[
          ["Yours", pairOf(theirs), counted(theirCount, "time")],
          ["Ours", ours ? pairOf(ours) : "none is left", counted(ourCount, "time")],
        ]}
      />
      <p>{diagnosis(difference)}</p>
      <Explanation of={of} />
    </div>
  );
}

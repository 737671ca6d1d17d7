import { counted, whole } from "../../format";
import type { ShownVerdict } from "../../python/messages";
import { courseForm } from "../../state/courses";
import { isLocked } from "../../state/presentation";
import { retrainWith } from "../../state/training";
import { Button } from "../../ui/controls";
import { Table } from "../../ui/Table";
import { Reading } from "./Reading";
import { ShownPair } from "./ShownPair";

function TwoMerges({ of: { difference, outcome } }: { of: ShownVerdict }) {
  if (!difference) return null;
  const { ours, ourCount, theirs, theirCount } = difference;
  const yours =
    outcome === "missing"
      ? ["missing", ""]
      : [<ShownPair of={theirs} />, counted(theirCount, "time")];
  return (
    <Table
      label="The two merges"
      columns={["Whose", "Pair", "Occurs"]}
      rows={[
        ["Yours", ...yours],
        ["Ours", ours ? <ShownPair of={ours} /> : "none is left", counted(ourCount, "time")],
      ]}
    />
  );
}

/** The size is given in merges, since a vocabulary size depends on the alphabet. */
const asCourse = (id: string, merges: number) => ({
  ...courseForm(id),
  sizeUnit: "merges",
  vocabSize: String(merges),
});

function Explanation({ of: { explanation, total } }: { of: ShownVerdict }) {
  if (!explanation) return <p>No other split or tie rule explains it, and no other course.</p>;
  const { split, tieBreak, matched, convention, conventionTitle, needsConvention } = explanation;
  const extent = matched === total ? "every merge agrees." : `your first ${whole(matched)} agree.`;
  if (needsConvention) {
    return (
      <div class="row spread">
        <p>
          Your list follows another course. With <b>{conventionTitle}</b>, {extent}
        </p>
        {!isLocked.value && convention && (
          <Button onClick={() => retrainWith(asCourse(convention, total))}>
            Follow that course
          </Button>
        )}
      </div>
    );
  }
  return (
    <div class="row spread">
      <p>
        With the split <b>{split}</b> and the tie rule <b>{tieBreak}</b>, {extent}
        {conventionTitle && ` Those are the settings of ${conventionTitle}.`}
      </p>
      {!isLocked.value && (
        <Button onClick={() => retrainWith({ split, tieBreak })}>Use these settings</Button>
      )}
    </div>
  );
}

export const Verdict = ({ of }: { of: ShownVerdict }) => (
  <div class="stack">
    <div
      class={`verdict stack ${of.outcome === "right" ? "right" : ""}`}
      role="status"
      data-testid="verdict"
      data-value={of.outcome}
    >
      <p class="headline">{of.headline}</p>
      <TwoMerges of={of} />
      {of.advice && <p>{of.advice}</p>}
      {of.outcome === "different" && <Explanation of={of} />}
    </div>
    <Reading of={of} />
  </div>
);

// The merges of the tokenizer in use, beside those of another course on the same corpus.
import { useSignal } from "@preact/signals";
import { counted, whole } from "../../format";
import { Reply } from "../../parts/notices";
import { trainingInUse } from "../../parts/training";
import { ask } from "../../python/ask";
import type { SideBySide as Merges } from "../../python/messages";
import { site } from "../../site";
import { courseNamed, withCourse } from "../../state/courses";
import { mergesInUse } from "../../state/encoding";
import { useQuery } from "../../state/query";
import { tokenizer } from "../../state/tokenizer";
import { work } from "../../state/work";
import { Pair } from "../../tokens/Chip";
import { bound, Select } from "../../ui/controls";
import { Table } from "../../ui/Table";

const COURSES = Object.fromEntries(
  site.courses.flatMap(({ id, title, form }) => (form.model === "unigram" ? [] : [[id, title]])),
);

function summary({ parting, totals: [own, other] }: Merges): string {
  if (parting) return `They part at merge ${whole(parting)}.`;
  if (own === other) return `They agree on all ${counted(own, "merge")}.`;
  return `They agree until the second one stops, after ${counted(other, "merge")}.`;
}

/** While the student predicts, only the `known` merges show. */
export function SideBySide({ known }: { known: number | null }) {
  const most = useSignal(known);
  most.value = known;
  const merges = useQuery((call) => {
    const [training, like] = [trainingInUse.value, work.otherCourse.value];
    if (!training || !courseNamed(like)) return undefined;
    const other = withCourse(training.form, like);
    const merges = most.value ?? mergesInUse.value;
    if (most.value === 0) return undefined;
    return ask("side_by_side", { ...training, other, merges }, call);
  });
  const { name, recipe } = tokenizer.value;
  const otherTitle = courseNamed(work.otherCourse.value)?.title;
  return (
    <section class="stack tight side-by-side" aria-label="Beside another course">
      <div class="row inline-fields">
        <Select
          label="Beside another course"
          options={{ "": "None", ...COURSES }}
          {...bound(work.otherCourse)}
        />
      </div>
      {otherTitle && known !== null && (
        <p class="hint">While you predict, each merge appears here after your guess.</p>
      )}
      {otherTitle && (
        <Reply to={merges}>
          {(found) =>
            found.totals[0] <= (known ?? found.totals[0]) && (
              <>
                <p class="headline" data-testid="parting" data-value={found.parting ?? ""}>
                  {known === null || found.parting ? summary(found) : "They agree so far."}
                </p>
                <Table
                  label="The merges side by side"
                  columns={[
                    "Merge",
                    courseNamed(recipe?.form.like ?? "")?.title ?? name,
                    otherTitle,
                  ]}
                  rows={found.rows.map(({ number, pairs }) => [
                    whole(number),
                    ...pairs.map((pair) => pair && <Pair of={pair} />),
                  ])}
                  current={found.rows.findIndex(({ number }) => number === found.parting)}
                />
              </>
            )
          }
        </Reply>
      )}
    </section>
  );
}

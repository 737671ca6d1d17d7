import { counted } from "../../format";
import type { StageMark } from "../../python/messages";
import { Button } from "../../ui/controls";
import { Table } from "../../ui/Table";
import { WithCode } from "../../ui/WithCode";
import { Results } from "./Results";
import { running, stop } from "./running";
import { goOn, type Sheet } from "./sheet";
import { TONES } from "./tones";

/** A student who is not marked yet has a row too, which shows the files that were found. */
function Rows({ header, students, marked }: Sheet) {
  const rows = students.map(
    ({ student, listed }, at) => marked[at]?.row ?? [student.name, student.id, listed],
  );
  const firstLong = header.indexOf("first failure");
  // The points are the last column of the file, but here they come before the long ones.
  const points = header.length - 1;
  const order = [...header.keys()].slice(0, points).toSpliced(firstLong, 0, points);
  const columns = order.filter((at) => at && rows.some((row) => row[at]));
  const classOf = (cell: string, at: number) =>
    at >= firstLong && at < points
      ? "long"
      : at === 2
        ? "paths"
        : TONES[cell as StageMark["status"]];
  return (
    <div class="lab-marks">
      <Table
        label="Marks"
        columns={[0, ...columns].map((at) => header[at])}
        rows={rows.map((row) => [
          <bdi>{row[0]}</bdi>,
          ...columns.map((at) => (
            <div class={classOf(row[at], at)}>
              <WithCode text={row[at] ?? ""} />
            </div>
          )),
        ])}
      />
    </div>
  );
}

export function Marks({ sheet }: { sheet: Sheet }) {
  const [done, total] = [sheet.marked.length, sheet.students.length];
  const isRunning = running.value === "mark";
  const isStopped = !isRunning && done < total;
  return (
    <>
      <div class="row">
        <p class="grow wordy" role="status">
          <b>
            {sheet.title}: {isStopped ? "stopped after" : "marked"} {done} of{" "}
            {counted(total, "submission")}.
          </b>{" "}
          {sheet.description}
        </p>
        {isRunning && <Button onClick={stop}>Stop</Button>}
        {isStopped && (
          <Button class="primary" onClick={() => goOn(sheet)}>
            Mark the rest
          </Button>
        )}
      </div>
      {isRunning && <progress aria-label="Marking" value={done / total} />}
      {done === total && <Results key={sheet.marked} sheet={sheet} />}
      <Rows {...sheet} />
    </>
  );
}

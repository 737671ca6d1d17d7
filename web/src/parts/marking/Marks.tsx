import { counted } from "../../format";
import type { StageMark } from "../../python/messages";
import { Button } from "../../ui/controls";
import { Scroller } from "../../ui/Scroller";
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
    <Scroller label="Marks">
      <table class="lab-marks">
        <thead>
          <tr>
            {[0, ...columns].map((at) => (
              <th scope="col">{header[at]}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr>
              <th scope="row">
                <bdi>{row[0]}</bdi>
              </th>
              {columns.map((at) => (
                <td class={classOf(row[at], at)}>
                  <WithCode text={row[at] ?? ""} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}

export function Marks({ sheet }: { sheet: Sheet }) {
  const [done, total] = [sheet.marked.length, sheet.students.length];
  const isRunning = running.value === "mark";
  const isStopped = !isRunning && done < total;
  return (
    <>
      <div class="row">
        <p class="grow marking-about" role="status">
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

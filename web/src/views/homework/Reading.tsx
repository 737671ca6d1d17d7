import { counted, whole } from "../../format";
import type { ShownVerdict } from "../../python/messages";
import { Table } from "../../ui/Table";
import { ShownPair } from "./ShownPair";

const OPEN_UP_TO = 12;

/** What each line was taken to be, so that a student can see a misreading. */
export function Reading({ of: { reading, total, skipped } }: { of: ShownVerdict }) {
  const hasLines = reading.some(({ line }) => line);
  const numbers = reading.flatMap(({ number }) => number ?? []);
  return (
    <details class="reading" data-testid="reading" open={reading.length <= OPEN_UP_TO}>
      <summary>
        How your list was read: {counted(total, "merge")}
        {skipped > 0 && `, and ${counted(skipped, "line")} skipped`}
      </summary>
      <Table
        label="How your list was read"
        columns={hasLines ? ["Line", "Read as", "You wrote"] : ["Merge", "Read as"]}
        current={reading.findIndex(({ differs }) => differs)}
        rows={reading.map(({ line, number, pair, written }) => [
          whole(line || (number ?? 0)),
          pair ? <ShownPair of={pair} /> : <span class="hint">not a merge</span>,
          ...(hasLines ? [<code dir="ltr">{written}</code>] : []),
        ])}
      />
      {numbers.length < total && (
        <p class="hint">
          These are merges {whole(Math.min(...numbers))} to {whole(Math.max(...numbers))}. All{" "}
          {whole(total)} were read.
        </p>
      )}
    </details>
  );
}

import { BarChart } from "../../charts/BarChart";
import { Reply } from "../../parts/notices";
import { ask } from "../../python/ask";
import type { Call } from "../../python/client";
import type { MeasuredText } from "../../python/messages";
import { type Query, useQuery } from "../../state/query";
import { isEqual } from "../../state/sources";
import { work } from "../../state/work";
import { Button, Toggle } from "../../ui/controls";
import { saveFile } from "../../ui/saveFile";
import { Table } from "../../ui/Table";
import { type Compared, isCompared, type Outcome } from "./texts";

const known = new WeakMap<Compared, MeasuredText["evaluations"]>();

async function measured(text: Compared, call: Call): Promise<MeasuredText> {
  const evaluations = known.get(text) ?? (await ask("measure", text.asked, call));
  known.set(text, evaluations);
  return { name: text.name, isTrainingText: text.isTrainingText, evaluations };
}

/** A text that is empty, or is still being counted under other tokenizers, has no rows. */
export function Measures({ queries }: { queries: Query<Outcome>[] }) {
  const table = useQuery((call) => {
    const counted = queries.map(({ value }) => value.value).filter(isCompared);
    const names = counted.at(0)?.tokenizers ?? [];
    const shown = counted.filter(({ bytes, tokenizers }) => bytes && isEqual(tokenizers, names));
    const is_parallel = work.isParallel.value && shown.length > 1;
    if (!shown.length) return undefined;
    return Promise.all(shown.map((text) => measured(text, call))).then(async (texts) => ({
      ...(await ask("measure_table", { names, texts, is_parallel }, call)),
      names,
      texts,
    }));
  });
  const isCounting = queries.some(({ busy }) => busy.value) || table.busy.value;
  return (
    <Reply to={table}>
      {({ cells: [[, , ...columns], ...rows], meanings, bars, csv, names, texts }) => (
        <div class="measures stack tight" data-testid="measures" data-part="chart">
          {texts.length > 1 && (
            <>
              <BarChart
                title="Bytes per token"
                category="Text"
                unit="bytes per token"
                series={names}
                rows={texts.map(({ name }, at) => ({ label: <bdi>{name}</bdi>, ...bars[at] }))}
                hasTable={false}
              />
              <p class="hint">
                For one text, a longer bar means fewer tokens. To see which of two texts is cheaper,
                compare their counts of tokens.
              </p>
              <Toggle of={work.isParallel}>The texts translate the first: show the premium</Toggle>
            </>
          )}
          <Table
            label="Measures"
            columns={["Tokenizer and text", ...columns]}
            rows={rows.map(([text, tokenizer, ...cells]) => [
              <>
                <bdi>{tokenizer}</bdi> <bdi class="hint">{text}</bdi>
              </>,
              ...cells,
            ])}
          />
          <details>
            <summary>What the measures mean</summary>
            <dl class="hint">
              {meanings.map(([heading, meaning]) => (
                <>
                  <dt>{heading}</dt>
                  <dd>{meaning}</dd>
                </>
              ))}
              <dt>-</dt>
              <dd>
                The measure would mean nothing here, for example because 1% or more of the text is
                lost or changed.
              </dd>
            </dl>
          </details>
          <div class="row">
            <Button icon="download" disabled={isCounting} onClick={() => saveFile(csv)}>
              Export CSV
            </Button>
          </div>
        </div>
      )}
    </Reply>
  );
}

import { counted, whole } from "../../format";
import { specialsClause } from "../../names";
import { MergeSlider, TextBox } from "../../parts/controls";
import { Alert, Busy, Empty, ProblemAt, ProblemText, Reply } from "../../parts/notices";
import { MOST_RIVALS } from "../../python/declared";
import type { ComparedRow } from "../../python/messages";
import type { Query } from "../../state/query";
import { work } from "../../state/work";
import { TokenPane } from "../../tokens/TokenPane";
import { MoreTexts, OtherText } from "./inputs";
import { Measures } from "./Measures";
import { Rivals } from "./Rivals";
import { type Compared, isCompared, type Outcome, useComparisons } from "./texts";

function Cuts({ row, name, label }: { row: ComparedRow; name: string; label: string }) {
  const disputed = new Set(row.disputed);
  const dress = (n: number) => ({
    class: `c${row.colours[n]}${disputed.has(n) ? " disputed" : ""}`,
  });
  return (
    <figure class="chart" data-testid="compared" data-value={row.total}>
      <figcaption>
        {name}: <span class="total">{counted(row.total, "token")}</span>
        {row.loss && (
          <>
            {", "}
            <span class="total lost">{row.loss}</span>
          </>
        )}
      </figcaption>
      <TokenPane label={label} of={row} dress={dress} />
    </figure>
  );
}

function Drawn({ compared, prefix }: { compared: Compared; prefix: string }) {
  const { drawnCharacters, rows, tokenizers, isTrainingText } = compared;
  return (
    <>
      <div class="columns compared" data-part="tokens">
        {rows.map((row, at) => (
          <Cuts
            row={row}
            name={tokenizers[at] + (isTrainingText[at] ? ", on its training text" : "")}
            label={`${prefix}${at + 1}. ${tokenizers[at]}`}
          />
        ))}
      </div>
      {drawnCharacters !== null && (
        <p class="note">
          The counts are of the whole text. Only its first {whole(drawnCharacters)} characters are
          drawn.
        </p>
      )}
    </>
  );
}

/** `title` is given where there are several texts. */
const OneText = ({ of, title }: { of: Query<Outcome>; title?: string }) => (
  <Reply to={of} otherwise={<Busy />}>
    {(outcome) =>
      !isCompared(outcome) ? (
        <Alert>
          <ProblemText {...outcome.unread} />
        </Alert>
      ) : outcome.bytes ? (
        <Drawn compared={outcome} prefix={title ? `${title}, ` : ""} />
      ) : (
        !title && <Empty>Type something to see where the tokenizers disagree.</Empty>
      )
    }
  </Reply>
);

function Key({ queries }: { queries: Query<Outcome>[] }) {
  const outcomes = queries.map(({ value }) => value.value).filter(isCompared);
  const shown = outcomes.find(({ bytes }) => bytes);
  if (!shown) return null;
  return (
    <p class="hint">
      {shown.rows.length > 1 && (
        <>
          <span class="token plain disputed">A bar</span> marks a cut that some other tokenizer does
          not make.{" "}
        </>
      )}
      {outcomes.some(({ rows }) => rows.some(({ loss }) => loss)) &&
        "Text that is lost or changed does not come back from its tokens, so a low count is no saving. "}
      Here {specialsClause(shown.asked.special)}.
    </p>
  );
}

/** Where there are several texts, each has its tokens right below it. */
export function Compare() {
  const queries = useComparisons();
  const [own, ...others] = queries;
  const hasSeveral = work.otherTexts.value.length > 0;
  return (
    <>
      <div class="stack tight">
        <div
          class="columns texts"
          style={{ "--tokenizers": MOST_RIVALS + 1 }}
          data-testid="compared-texts"
          data-part={hasSeveral ? "tokens" : undefined}
        >
          <div class="side">
            <TextBox />
            {hasSeveral && <OneText of={own} title="Text 1" />}
          </div>
          {work.otherTexts.value.map((source, at) => (
            <div class="side">
              <OtherText place={at + 1} source={source} outcome={others[at].value.value} />
              <OneText of={others[at]} title={`Text ${at + 2}`} />
            </div>
          ))}
        </div>
        <MoreTexts />
        <ProblemAt place="texts" />
      </div>
      <MergeSlider />
      <Rivals />
      {!hasSeveral && <OneText of={own} />}
      <Key queries={queries} />
      <Measures queries={queries} />
    </>
  );
}

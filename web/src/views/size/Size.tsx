import { compact, dollars, ratio, size, whole } from "../../format";
import { specialsClause } from "../../names";
import { CorpusChoice, MergeSlider, TextBox } from "../../parts/controls";
import { Alert, Busy, Failed, Reply } from "../../parts/notices";
import { ask } from "../../python/ask";
import type { Curve, Curves as CurvesData } from "../../python/messages";
import { mergesInUse } from "../../state/encoding";
import { useCorpusFrequencies } from "../../state/frequencies";
import { useQuery } from "../../state/query";
import { corpusName, wasTrainedOn } from "../../state/sources";
import { countedSource, type Tokenizer, tokenizer } from "../../state/tokenizer";
import { work } from "../../state/work";
import { bound, TextField } from "../../ui/controls";
import { Figures } from "../../ui/Figures";
import { Table } from "../../ui/Table";
import { Curves } from "./Curves";
import { Halving } from "./Halving";

const ROUND_COUNTS = [0, 10, 40, 100, 300, 1000, 3000, 10_000, 30_000, 100_000];
const FEW_MERGES = 16;
const BYTES_PER_PARAMETER = 4;

/** "2.50", "$2.50", "2,50" and "4,096" are all understood. Otherwise NaN. */
function typedNumber(typed: string): number {
  const bare = typed.replace(/[\s$]/g, "");
  const plain = /^[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(bare)
    ? bare.replaceAll(",", "")
    : bare.replace(",", ".");
  return /^(\d+\.?\d*|\.\d+)$/.test(plain) ? Number(plain) : Number.NaN;
}

function Tradeoff({ corpus, text, by }: CurvesData & { by: Tokenizer }) {
  const most = corpus.tokens.length - 1;
  const chosen = Math.min(mergesInUse.value ?? most, most);
  const [price, width] = [typedNumber(work.price.value), typedNumber(work.width.value)];
  const [hasPrice, hasWidth] = [price >= 0, Number.isInteger(width) && width > 0];
  const vocabulary = (k: number) => by.info.vocabSize - (most - k);
  const cost = ({ tokens, isDestroyed }: Curve, k: number) =>
    hasPrice && !isDestroyed ? dollars((tokens[k] * price) / 1e6) : "–";
  const length = ({ tokens, lost }: Curve, k: number) => whole(tokens[k]) + (lost && ` (${lost})`);
  const parameters = (k: number) => (hasWidth ? compact(vocabulary(k) * width) : "–");
  const memory = (k: number) =>
    hasWidth ? size(vocabulary(k) * width * BYTES_PER_PARAMETER) : "–";
  const isTrainingText = wasTrainedOn(by.source, countedSource.value);
  const rounds = most <= FEW_MERGES ? corpus.tokens.keys() : ROUND_COUNTS.filter((k) => k < most);
  const counts = [...new Set([...rounds, chosen, most])].sort((a, b) => a - b);
  return (
    <>
      <Figures
        of={[
          { name: "vocabulary size", shown: whole(vocabulary(chosen)) },
          { name: "tokens in your text", shown: length(text, chosen), testId: "text-tokens" },
          {
            name: `tokens in the ${isTrainingText ? "training text" : "corpus"}`,
            shown: length(corpus, chosen),
          },
          { name: "cost of the corpus", shown: cost(corpus, chosen) },
          { name: "embedding parameters", shown: parameters(chosen) },
        ]}
      />
      <p data-testid="halving">
        {text.bytes > 0 && <Halving name="Your text" curve={text} />}{" "}
        <Halving name="The corpus" curve={corpus} />
      </p>
      <Curves
        corpus={corpus}
        corpusName={corpusName(countedSource.value) + (isTrainingText ? ", its training text" : "")}
        text={text}
        chosen={chosen}
      />
      <div class="row inline-fields">
        <TextField
          label="Dollars per million tokens"
          inputMode="decimal"
          invalid={!hasPrice}
          {...bound(work.price)}
        />
        <TextField
          label="Embedding width"
          inputMode="numeric"
          invalid={!hasWidth}
          {...bound(work.width)}
        />
      </div>
      {!hasPrice && <Alert>The price is not a number. Type one such as 2.50.</Alert>}
      {!hasWidth && <Alert>The width is not a whole number above 0. Type one such as 768.</Alert>}
      <Table
        label="Size against length"
        more="Costs and more columns"
        columns={[
          "Merges",
          "Vocabulary",
          ...["Corpus", "Text"].flatMap((name) => [
            `${name} tokens`,
            `${name} bytes/token`,
            `${name} cost`,
          ]),
          "Embedding (float32)",
        ]}
        current={counts.indexOf(chosen)}
        rows={counts.map((k) => [
          whole(k),
          whole(vocabulary(k)),
          ...[corpus, text].flatMap((curve) => [
            length(curve, k),
            curve.isDestroyed ? "–" : ratio(curve.bytes, curve.tokens[k]),
            cost(curve, k),
          ]),
          memory(k),
        ])}
      />
      <p class="hint">
        Counted with {by.name}; {specialsClause(work.special.value)}. The vocabulary and the
        embedding table are given without special tokens.
        {isTrainingText && " The corpus is its training text, so new text will take more tokens."}
      </p>
    </>
  );
}

export function Size() {
  const { counting, countedCorpus } = useCorpusFrequencies();
  const curves = useQuery((call) => {
    const [by, corpus] = [tokenizer.value, countedCorpus()];
    const args = { tokenizer: by.held, text: work.text.value, special: work.special.value };
    return corpus && ask("curves", { ...args, corpus }, call).then((reply) => ({ ...reply, by }));
  });
  return (
    <>
      <TextBox />
      <MergeSlider />
      <CorpusChoice />
      <Reply
        to={curves}
        otherwise={
          counting.error.value ? (
            <Failed query={counting} />
          ) : (
            <Busy progress={counting.progress.value} />
          )
        }
      >
        {(reply) => <Tradeoff {...reply} />}
      </Reply>
    </>
  );
}

import { useComputed, useSignal } from "@preact/signals";
import { counted, whole } from "../../format";
import { ask } from "../../python/ask";
import { attempt } from "../../state/activity";
import { useCorpusFrequencies } from "../../state/frequencies";
import { useQuery } from "../../state/query";
import { corpusName } from "../../state/sources";
import { countedSource, readyTokenizer, tokenizer } from "../../state/tokenizer";
import { work } from "../../state/work";
import { Chip } from "../../tokens/Chip";
import { Button, into, Select, TextField } from "../../ui/controls";
import { Alert, Answer, Busy, Empty, ProblemAt } from "../../ui/notices";
import { saveFile } from "../../ui/saveFile";
import { CorpusChoice } from "../shared";
import { TokenFacts } from "../TokenFacts";
import { MergeTree } from "./MergeTree";
import { rowsAround, TokenList } from "./TokenList";

export function Vocabulary() {
  const page = useSignal(0);
  const { counting, countedCorpus } = useCorpusFrequencies();
  const found = useQuery((call) => {
    const [held, corpus, order] = [readyTokenizer.value?.held, countedCorpus(), work.order.value];
    if (!held || (order === "frequency" && !corpus)) return undefined;
    const args = { tokenizer: held, corpus, order, query: work.search.value };
    return ask("vocabulary", { ...args, ...rowsAround(page.value) }, call).then((reply) => ({
      ...reply,
      held,
      question: `${held.key} ${order} ${args.query}`,
      // Past the single bytes, to where the learned tokens begin.
      firstRow: order === "id" && !args.query ? 256 : 0,
    }));
  });
  const chosen = useComputed(() => {
    const last = found.value.value;
    const isCurrent = last?.held === readyTokenizer.value?.held;
    return work.treeToken.value ?? (isCurrent ? last?.longest.id : undefined);
  });
  const detail = useQuery((call) => {
    const [held, id] = [readyTokenizer.value?.held, chosen.value];
    if (!held || id === undefined) return undefined;
    const args = { tokenizer: held, id };
    return Promise.all([ask("token", args, call), ask("tree", args, call)]);
  });
  const exportCsv = () =>
    attempt("csv", async () => {
      const args = { tokenizer: tokenizer.peek().held, corpus: countedCorpus() };
      saveFile(await ask("vocabulary_csv", args));
    });
  const used = countedCorpus() && counting.value.value?.used;

  return (
    <>
      <div class="row toolbar">
        <TextField
          label="Search by text or id"
          inputMode="search"
          value={work.search.value}
          onInput={into(work.search)}
        />
        <Select
          label="Sort by"
          value={work.order.value}
          options={{ id: "id", length: "length", frequency: "frequency" }}
          onChange={into(work.order)}
        />
        <Button icon="download" onClick={exportCsv}>
          Export CSV
        </Button>
      </div>
      <CorpusChoice />
      <ProblemAt place="csv" />
      {counting.error.value && <Alert>No frequencies: {counting.error.value}</Alert>}
      <div class="columns">
        <Answer
          to={found}
          otherwise={counting.busy.value && <Busy progress={counting.progress.value} />}
        >
          {(reply) => (
            <>
              {reply.total ? (
                <TokenList
                  found={reply}
                  page={page}
                  chosen={chosen.value}
                  question={reply.question}
                  firstRow={reply.firstRow}
                />
              ) : (
                <Empty>No token matches. Try a part of the word.</Empty>
              )}
              <p class="hint">
                <span data-testid="found" data-value={reply.total}>
                  {counted(reply.total, "token")}
                </span>
                {work.search.value && " found"}.{" "}
                {used !== undefined && `${corpusName(countedSource.value)} uses ${whole(used)}. `}
                The longest of all:{" "}
                <Button
                  class="bare"
                  data-testid="longest"
                  onClick={() => into(work.treeToken)(null)}
                >
                  <span class="unseen">Show</span>
                  <Chip of={reply.longest} />
                </Button>
              </p>
            </>
          )}
        </Answer>
        <Answer to={detail}>
          {([token, tree]) => (
            <>
              <div role="status">
                <TokenFacts of={token} />
              </div>
              <MergeTree tree={tree} />
            </>
          )}
        </Answer>
      </div>
    </>
  );
}

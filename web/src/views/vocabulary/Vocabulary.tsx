import { useComputed, useSignal } from "@preact/signals";
import { counted, whole } from "../../format";
import { CorpusChoice, MergeSlider, nameWithMerges } from "../../parts/controls";
import { Busy, Empty, Failed, ProblemAt, Reply } from "../../parts/notices";
import { ask } from "../../python/ask";
import { mergesInUse } from "../../state/encoding";
import { useCorpusFrequencies } from "../../state/frequencies";
import { useQuery } from "../../state/query";
import { corpusName } from "../../state/sources";
import { countedSource, readyTokenizer } from "../../state/tokenizer";
import { work } from "../../state/work";
import { Chip } from "../../tokens/Chip";
import { TokenFacts } from "../../tokens/TokenFacts";
import { Button, bound, into, Select, TextField } from "../../ui/controls";
import { ExportCsv } from "./ExportCsv";
import { MergeTree } from "./MergeTree";
import { rowsAround, TokenList } from "./TokenList";

export function Vocabulary() {
  const page = useSignal(0);
  const { counting, countedCorpus } = useCorpusFrequencies();
  const found = useQuery((call) => {
    const [by, corpus, order] = [readyTokenizer.value, countedCorpus(), work.order.value];
    if (!by || (order === "frequency" && !corpus)) return undefined;
    const { held } = by;
    const args = {
      tokenizer: held,
      corpus,
      order,
      query: work.search.value,
      merges: mergesInUse.value,
    };
    return ask("vocabulary", { ...args, ...rowsAround(page.value) }, call).then((reply) => ({
      ...reply,
      held,
      name: nameWithMerges(by, args.merges),
      question: `${held.key} ${order} ${args.query}`,
      // Past the alphabet, to where the learned tokens begin.
      firstRow: order === "id" && !args.query ? reply.firstMerged : 0,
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

  return (
    <>
      <div class="row toolbar">
        <TextField
          label="Search by text or id"
          inputMode="search"
          part="search"
          {...bound(work.search)}
        />
        <Select
          label="Sort by"
          options={{ id: "id", length: "length", frequency: "frequency" }}
          {...bound(work.order)}
        />
        <ExportCsv counting={counting} countedCorpus={countedCorpus} />
      </div>
      <MergeSlider />
      <CorpusChoice />
      <ProblemAt place="csv" />
      {counting.error.value && <Failed query={counting} about="No frequencies: " />}
      <div class="columns">
        <Reply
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
                {work.search.value && " found"} in {reply.name}.{" "}
                {reply.used !== null &&
                  `The corpus (${corpusName(countedSource.value)}) uses ${whole(reply.used)} in all. `}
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
        </Reply>
        <Reply to={detail}>
          {([token, tree]) => (
            <>
              <div role="status">
                <TokenFacts of={token} />
              </div>
              {Number(token.number) > (mergesInUse.value ?? Number.POSITIVE_INFINITY) && (
                <p class="note">This token is not in use: its merge lies beyond the slider.</p>
              )}
              {readyTokenizer.value?.info.abilities.includes("merges") ? (
                <MergeTree tree={tree} />
              ) : (
                <p class="hint">This model has no merges, so its tokens have no merge trees.</p>
              )}
            </>
          )}
        </Reply>
      </div>
    </>
  );
}

import { effect, signal } from "@preact/signals";
import { ratio } from "../../format";
import { specialsClause } from "../../names";
import { MergeSlider, nameWithMerges } from "../../parts/controls";
import { Busy, Empty, Failed } from "../../parts/notices";
import { phase } from "../../python/client";
import { problem } from "../../state/activity";
import { type Encoding, encoding } from "../../state/encoding";
import { tokenizerLoading } from "../../state/tokenizer";
import { work } from "../../state/work";
import { Copyable } from "../../ui/Copyable";
import { into } from "../../ui/controls";
import { Figures } from "../../ui/Figures";
import { BlockPane } from "./BlockPane";
import { IdBlock, TokenBlock } from "./blocks";
import { Input } from "./Input";
import { Inspector } from "./Inspector";
import { Losses } from "./Losses";

const SLOW_MS = 300;

const isSlow = signal(false);

// A timer, not a delay in CSS: even a transition that never shows has the tokens painted twice.
// Nor `useSignalEffect`, which asks the browser for a frame each time that it runs.
effect(() => {
  isSlow.value = false;
  // Tokens that are shown meanwhile are not stale.
  if (!encoding.busy.value || encoding.value.value?.isFinal === false) return;
  const timer = setTimeout(() => into(isSlow)(true), SLOW_MS);
  return () => clearTimeout(timer);
});

function Counts({ of }: { of?: Encoding }) {
  const isPending = of?.isFinal === false || undefined;
  const perToken = ratio(of?.bytes ?? 0, of?.ids.length ?? 0);
  return (
    <Figures
      of={[
        { name: "tokens", value: of?.ids.length, testId: "token-count", isPending },
        { name: "characters", value: of?.characters, testId: "character-count" },
        { name: "bytes", value: of?.bytes, testId: "byte-count" },
        { name: "bytes per token", shown: perToken, isPending },
      ]}
    />
  );
}

const Panes = ({ of }: { of: Encoding }) => (
  <div class="panes">
    <h3>
      Tokens{" "}
      <span class="hint" data-testid="counted-by">
        by {nameWithMerges(of.by, of.merges)}
        {of.special !== "allow" && `; ${specialsClause(of.special)}`}
      </span>
    </h3>
    <BlockPane label="Tokens" class="tokens" encoding={of} Block={TokenBlock} isViewport />
    <h3>
      Ids{" "}
      {of.by.info.asksSplit && !of.by.source.split && (
        <span class="hint" data-testid="guessed-split">
          by a guessed split
        </span>
      )}
    </h3>
    <BlockPane label="Ids" class="ids" encoding={of} Block={IdBlock} />
  </div>
);

const Progress = () => <i class="pending" hidden={!isSlow.value} />;

function Result() {
  const isStale = phase.value !== "ready" && encoding.busy.value;
  const shown = isStale ? undefined : encoding.value.value;
  const isLatest = !problem.value && phase.value !== "failed";
  const state = () => {
    if (encoding.error.value) return <Failed query={encoding} isLatest={isLatest} />;
    if (tokenizerLoading.error.value) return <Empty>This needs a tokenizer.</Empty>;
    if (!shown || !(shown.isFinal || shown.ids.length))
      return <Busy progress={encoding.progress.value} />;
    if (!shown.ids.length) return <Empty>Type something above, and its tokens appear here.</Empty>;
    return <Panes of={shown} />;
  };
  return (
    <div class="stack result">
      <Progress />
      <div class="row counts">
        <Counts of={shown} />
        {work.input.value === "text" && <MergeSlider />}
      </div>
      {state()}
      <Inspector />
      {shown && <Losses />}
      {shown?.decoded && <Copyable label="Decoded text" text={shown.decoded} rows={2} />}
    </div>
  );
}

export const Encode = () => (
  <>
    <Input />
    <Result />
  </>
);

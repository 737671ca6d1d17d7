// Unigram's training: a round of pruning, with its pieces and the words that they spell.

import { useSignal } from "@preact/signals";
import { counted, whole } from "../../format";
import { Notes, Reply } from "../../parts/notices";
import { trainingInUse } from "../../parts/training";
import { ask } from "../../python/ask";
import type { MarkedText, PieceGroup, ShownPiece, ShownRound } from "../../python/messages";
import { useQuery } from "../../state/query";
import { work } from "../../state/work";
import { PlainChip } from "../../tokens/Chip";
import { bound, TextField } from "../../ui/controls";
import { Scroller } from "../../ui/Scroller";
import { BareTable } from "../../ui/Table";
import { Player } from "./Player";
import { ReferenceCode } from "./ReferenceCode";

const FATES: Record<PieceGroup["fate"], string> = {
  loss: "Dropped for a low loss",
  score: "Dropped in the last cut, for a low probability",
  rare: "Dropped by EM, which expects under half a use",
  kept: "Kept",
  character: "Characters, which always stay",
};

const NAMED_PIECES = 3;

const decimal = (value: number) =>
  value.toLocaleString("en-US", { minimumFractionDigits: 1, maximumFractionDigits: 1 });

const piece = (text: MarkedText, goes: boolean) => (
  <PlainChip text={text} class={goes ? "merging" : ""} />
);

function Decision({ round }: { round: ShownRound }) {
  const { done, pieces, dropped, loss, corpusTokens, groups } = round;
  const named = groups.flatMap(({ fate, first }) => (isDropped(fate) ? first : []));
  return (
    <div class="decision well" data-part="next-merge" data-testid="decision">
      {loss === null ? (
        <p class="headline">
          Training is done after {counted(done, "round")}, with {counted(pieces, "piece")}.
        </p>
      ) : (
        <>
          <p class="headline">
            Round {done + 1} drops {whole(dropped)} of {counted(pieces, "piece")}
            {dropped <= NAMED_PIECES && named.length === dropped
              ? named.map(({ text }, at) => [at ? " " : ": ", piece(text, true)])
              : "."}
          </p>
          <p>
            The corpus takes {counted(corpusTokens ?? 0, "token")}, and its loss is{" "}
            <b>{decimal(loss)}</b>. A piece’s loss is how far that would rise without the piece.
          </p>
        </>
      )}
      <Notes notes={round.notes} />
    </div>
  );
}

const isDropped = (fate: PieceGroup["fate"]) => fate !== "kept" && fate !== "character";

function Group({
  of: { fate, size, first, last },
  hasLosses,
}: {
  of: PieceGroup;
  hasLosses: boolean;
}) {
  const row = ({ text, probability, uses, loss }: ShownPiece) => (
    <tr>
      <th scope="row">{piece(text, isDropped(fate))}</th>
      {hasLosses && <td>{loss !== null && decimal(loss).replace("-", "−")}</td>}
      {hasLosses && <td>{uses !== null && whole(uses)}</td>}
      <td>{probability?.toLocaleString("en-US", { maximumSignificantDigits: 3 })}</td>
    </tr>
  );
  const hidden = size - first.length - last.length;
  return (
    <tbody data-testid={`pieces-${fate}`}>
      <tr class="fate">
        <th scope="rowgroup" colSpan={4}>
          {FATES[fate]}: {whole(size)}
        </th>
      </tr>
      {first.map(row)}
      {hidden > 0 && (
        <tr>
          <td class="hint" colSpan={4}>
            … {whole(hidden)} more
          </td>
        </tr>
      )}
      {last.map(row)}
    </tbody>
  );
}

function Words({ round: { words, hasAllWords, loss } }: { round: ShownRound }) {
  const hasChanges = words.some(({ after }) => after.length);
  const rows = words.map(({ count, direction, now, after }) => [
    whole(count),
    <div dir={direction}>{now.map(([text, goes]) => piece(text, goes))}</div>,
    ...(hasChanges ? [<div dir={direction}>{after.map((text) => piece(text, false))}</div>] : []),
  ]);
  return (
    <figure class="chart">
      <figcaption>The best cut of {hasAllWords ? "each word" : "some words"}</figcaption>
      <Scroller label="The word table" class="pane word-table rounds" data-part="tokens">
        <BareTable columns={["Count", "Now", ...(hasChanges ? ["Next"] : [])]} rows={rows} />
      </Scroller>
      {loss !== null && <p class="hint">This round drops the pieces marked in solid blue.</p>}
    </figure>
  );
}

export function Rounds() {
  const search = useSignal("");
  const round = useQuery((call) => {
    const [training, done] = [trainingInUse.value, work.step.value];
    if (training?.form.model !== "unigram") return undefined;
    return ask("pruning_round", { ...training, done, search: search.value }, call);
  });
  return (
    <Reply to={round}>
      {(now) => (
        <>
          <Player done={now.done} total={now.total} unit={now.total === 1 ? "round" : "rounds"} />
          <div class="stack step">
            <Decision round={now} />
            <div class={`columns ${work.showCode.value ? "with-code" : ""}`}>
              <figure class="chart" data-part="pairs">
                <figcaption class="row spread inline-fields">
                  The pieces
                  <TextField label="Find" {...bound(search)} />
                </figcaption>
                <Scroller label="The pieces" class="pane pieces rounds">
                  <table>
                    <thead>
                      <tr>
                        <th scope="col">Piece</th>
                        {now.loss !== null && <th scope="col">Loss</th>}
                        {now.loss !== null && <th scope="col">Uses</th>}
                        <th scope="col">Probability</th>
                      </tr>
                    </thead>
                    {now.groups.map((group) => (
                      <Group of={group} hasLosses={now.loss !== null} />
                    ))}
                  </table>
                </Scroller>
                {!now.groups.length && <p class="hint">No piece holds that text.</p>}
              </figure>
              <Words round={now} />
              {work.showCode.value && <ReferenceCode />}
            </div>
          </div>
        </>
      )}
    </Reply>
  );
}

import { whole } from "../../format";
import type { Chip as ChipData, TracedChunk } from "../../python/messages";
import { Chip } from "../../tokens/Chip";

const Rung = ({ name, tokens, made }: { name: string; tokens: ChipData[]; made?: number }) => (
  <li>
    <span class="hint">{name}</span>
    <span>
      {tokens.map((token, at) => (
        <Chip of={token} class={at === made ? "made" : made === undefined ? "" : "plain"} />
      ))}
    </span>
  </li>
);

/** One chunk from its bytes to its tokens, a merge a line. */
export function Ladder({ chunk }: { chunk: TracedChunk }) {
  let tokens = chunk.symbols;
  const rungs = chunk.firings.map(({ number, position, made }) => {
    tokens = tokens.toSpliced(position, 2, made);
    return <Rung name={`merge ${whole(number)}`} tokens={tokens} made={position} />;
  });
  return (
    <ol class="ladder">
      {!chunk.isAdded && <Rung name="bytes" tokens={chunk.symbols} />}
      {rungs}
      {tokens.length !== chunk.tokens.length && <Rung name="matched whole" tokens={chunk.tokens} />}
      <li class="outcome">
        <span class="hint">{chunk.tokens.length === 1 ? "id" : "ids"}</span>
        <code>{chunk.tokens.map(({ id }) => id).join(" ")}</code>
      </li>
    </ol>
  );
}

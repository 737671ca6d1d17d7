import { whole } from "../../format";
import type { Chip as ChipData, Direction, TracedChunk } from "../../python/messages";
import { Chip, spelled } from "../../tokens/Chip";

interface RungProps {
  name: string;
  tokens: ChipData[];
  direction: Direction;
  made?: number;
}

const Rung = ({ name, tokens, direction, made }: RungProps) => (
  <li>
    <span class="hint">{name}</span>
    <span dir={direction}>
      {tokens.map((token, at) => (
        <Chip of={token} class={at === made ? "made" : made === undefined ? "" : "plain"} />
      ))}
    </span>
  </li>
);

/** One chunk from its symbols to its tokens, a merge or a match a line. */
export function Ladder({ chunk, alphabet }: { chunk: TracedChunk; alphabet: string }) {
  const { symbols, direction } = chunk;
  let tokens = symbols;
  const rungs = chunk.firings.map(({ number, position, made }) => {
    tokens = tokens.toSpliced(position, 2, made);
    const name = `merge ${whole(number)}`;
    return <Rung name={name} tokens={tokens} direction={direction} made={position} />;
  });
  const isExplained = chunk.matches.length ? !chunk.note : tokens.length === chunk.tokens.length;
  const isWhole = chunk.tokens.length === 1 && !chunk.note && !chunk.lattices.length;
  const ending = isWhole ? "matched whole" : "tokens";
  return (
    <ol class="ladder well">
      {symbols.length > 0 && <Rung name={alphabet} tokens={symbols} direction={direction} />}
      {rungs}
      {chunk.matches.map(({ token, rest }) => (
        <li>
          <span class="hint">longest</span>
          <span dir={direction}>
            <Chip of={token} class="made" />
            {rest && <bdi class="rest">{spelled(rest)}</bdi>}
          </span>
        </li>
      ))}
      {chunk.note && <li class="hint">{chunk.note}</li>}
      {!isExplained && <Rung name={ending} tokens={chunk.tokens} direction={direction} />}
      <li class="outcome">
        <span class="hint">{chunk.tokens.length === 1 ? "id" : "ids"}</span>
        <code>{chunk.tokens.map(({ id }) => id).join(" ")}</code>
      </li>
    </ol>
  );
}

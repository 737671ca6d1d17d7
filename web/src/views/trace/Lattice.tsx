import { score } from "../../format";
import type { Direction, ShownLattice } from "../../python/messages";
import { Chip, spelled } from "../../tokens/Chip";

/** Every token that fits, under the characters that it covers. The winning path comes first. */
export function Lattice({ of, direction }: { of: ShownLattice; direction: Direction }) {
  const { characters, edges, best } = of;
  const path = edges.filter(({ row }) => row === 0);
  const lastRow = Math.max(...edges.map(({ row }) => row)) + 3;
  return (
    <figure class="lattice well">
      <div dir={direction} style={{ gridTemplateColumns: `repeat(${characters.length}, auto)` }}>
        {characters.map((character) => (
          <b>{spelled(character)}</b>
        ))}
        {[...path, ...edges.filter(({ row }) => row)].map(({ start, end, row, token, ...edge }) => (
          <span
            class={row ? "edge" : "edge winning"}
            style={{ gridArea: `${row + 2} / ${start + 1} / auto / ${end + 1}` }}
          >
            {token ? (
              <Chip of={token} class={row ? "plain" : "made"} />
            ) : (
              <i class="hint">unknown</i>
            )}
            <small dir="ltr">{score(edge.score)}</small>
          </span>
        ))}
        {best.map((sum, at) => (
          <small class="best" dir="ltr" style={{ gridArea: `${lastRow} / ${at + 1}` }}>
            {score(sum)}
          </small>
        ))}
      </div>
      <figcaption class="hint">
        The winning path scores{" "}
        {path.length > 1 && `${path.map((e) => score(e.score)).join(" ")} = `}
        <b>{score(best[best.length - 1])}</b>.
      </figcaption>
    </figure>
  );
}

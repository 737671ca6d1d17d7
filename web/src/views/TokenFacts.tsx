import type { ComponentChildren } from "preact";
import { counted, whole } from "../format";
import type { TokenFacts as Token } from "../python/messages";
import { Chip, Pair } from "../tokens/Chip";

function Origin({ of: { parts, number, count, isSpecial, length } }: { of: Token }) {
  if (!number) return isSpecial ? "special token" : length === 1 ? "a single byte" : "no merge";
  return (
    <>
      <Pair of={parts} /> in merge {whole(number)}
      {count !== null && `, seen ${counted(count, "time")}`}
    </>
  );
}

/** A token's id, its bytes, and the parts that it was merged from. */
export const TokenFacts = ({ of, children }: { of: Token; children?: ComponentChildren }) => (
  <div class="token-facts">
    <Chip of={of.token} class="large" />
    <dl>
      <div>
        <dt>id</dt>
        <dd>{of.token.id}</dd>
      </div>
      <div>
        <dt>{counted(of.length, "byte")}</dt>
        <dd>
          <code>{of.hex}</code>
        </dd>
      </div>
      <div>
        <dt>made from {children}</dt>
        <dd>
          <Origin of={of} />
        </dd>
      </div>
    </dl>
  </div>
);

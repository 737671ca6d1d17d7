import type { ComponentChildren } from "preact";
import { counted, score, whole } from "../format";
import type { TokenFacts as Token } from "../python/messages";
import { Chip, Pair } from "./Chip";

const UNMERGED = {
  special: "special token",
  byte: "a single byte",
  character: "a single character",
  other: "no merge",
};

function Origin({ of: { origin, parts, number, count } }: { of: Token }) {
  if (origin !== "merge") return UNMERGED[origin];
  return (
    <>
      <Pair of={parts} /> in merge {whole(Number(number))}
      {count !== null && `, seen ${counted(count, "time")}`}
    </>
  );
}

/** A token's id, its bytes, and the parts that it was merged from. */
export const TokenFacts = ({ of, children }: { of: Token; children?: ComponentChildren }) => (
  <div class="token-facts row">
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
      {of.kind !== "normal" && of.kind !== of.origin && (
        <div>
          <dt>kind</dt>
          <dd>{of.kind}</dd>
        </div>
      )}
      {of.score !== null && (
        <div>
          <dt>score</dt>
          <dd>{score(of.score)}</dd>
        </div>
      )}
      <div>
        <dt>made from {children}</dt>
        <dd>
          <Origin of={of} />
        </dd>
      </div>
    </dl>
  </div>
);

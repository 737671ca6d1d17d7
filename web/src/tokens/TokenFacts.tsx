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

const fact = (name: ComponentChildren, value: ComponentChildren) => (
  <div>
    <dt>{name}</dt>
    <dd>{value}</dd>
  </div>
);

/** A token's id, its bytes, and the parts that it was merged from. */
export const TokenFacts = ({ of, children }: { of: Token; children?: ComponentChildren }) => (
  <div class="token-facts row">
    <Chip of={of.token} class="large" />
    <dl>
      {fact("id", of.token.id)}
      {fact(counted(of.length, "byte"), <code>{of.hex}</code>)}
      {of.kind !== "normal" && of.kind !== of.origin && fact("kind", of.kind)}
      {of.score !== null && fact("score", score(of.score))}
      {fact(["made from ", children], <Origin of={of} />)}
    </dl>
  </div>
);

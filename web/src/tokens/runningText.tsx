import type { ComponentChild } from "preact";
import type { Layout, MarkedText } from "../python/messages";
import { flowing, spelled } from "./Chip";
import { inOrder } from "./inOrder";

/** The attributes of the nth token. */
export type Dress = (n: number) => { class: string; key?: string } & Record<string, unknown>;

// Padding would part the letters of a script that joins them.
const JOINING_SCRIPTS = /[\u0600-\u08ff]/;

/** Tokens as text that wraps and reads like the original. For a parent of class `running`. */
export function runningText(layout: Layout, dress: Dress): ComponentChild[] {
  const [wordStarts, lineEnds] = [new Set(layout.wordStarts), new Set(layout.lineEnds)];
  let n = 0;
  const token = (text: MarkedText, content: ComponentChild[]) => {
    const { key, ...own } = dress(n++);
    const joins = text.some((run) => JOINING_SCRIPTS.test(run));
    return (
      <span key={key} {...own} class={`token ${own.class}${joins ? " joining" : ""}`}>
        {content}
      </span>
    );
  };
  const boxes = layout.clusters.map((cluster, at) => {
    // Breaks stand outside the token, or a sliver of its box would land on the other line.
    const before = wordStarts.has(at) ? [<wbr key={dress(n).key?.concat(" break")} />] : [];
    const box = Array.isArray(cluster) ? (
      token(cluster, flowing(cluster))
    ) : (
      <span class="cluster">
        <span class="whole">{spelled(cluster.whole)}</span>
        <span class="beneath">{cluster.tokens.map((text) => token(text, spelled(text)))}</span>
      </span>
    );
    return [...before, box, ...(lineEnds.has(at) ? ["\n"] : [])];
  });
  return inOrder(layout.order, boxes);
}

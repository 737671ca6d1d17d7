import type { ComponentChild } from "preact";
import type { Cluster, MarkedText } from "../python/messages";
import { flowing, spelled } from "./Chip";

/** The attributes of the nth token. */
export type Dress = (n: number) => { class: string; key?: string } & Record<string, unknown>;

// Padding would run the letters of a script that joins them.
const JOINING_SCRIPTS = /[\u0600-\u08ff]/;
const RIGHT_TO_LEFT_MARK = "\u200f";

/** Tokens as text that wraps and reads like the original. For a parent of class `running`. */
export function runningText(clusters: Cluster[], dress: Dress): ComponentChild[] {
  const drawn: ComponentChild[] = [];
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
  for (const cluster of clusters) {
    const text = Array.isArray(cluster) ? cluster : cluster.whole;
    // Breaks stand outside the token, or a sliver of its box would land on the other line.
    if (!text[0] && text[1] === " ") drawn.push(<wbr key={dress(n).key?.concat(" break")} />);
    if (Array.isArray(cluster)) drawn.push(token(cluster, flowing(cluster)));
    else {
      const direction = cluster.rightToLeft ? RIGHT_TO_LEFT_MARK : null;
      const box = (
        <span class="cluster">
          <bdi>{spelled(text)}</bdi>
          <span>{cluster.tokens.map((own) => token(own, spelled(own)))}</span>
        </span>
      );
      drawn.push(direction, box, direction);
    }
    if (text.length % 2 === 0 && text.at(-1) === "\n") drawn.push("\n");
  }
  return drawn;
}

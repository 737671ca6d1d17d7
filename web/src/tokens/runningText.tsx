import type { ComponentChild } from "preact";
import type { Cell, Parts } from "../python/replies";
import { flowing, spelled } from "./Chip";

/** The attributes of the nth token. */
export type Dress = (n: number) => { class: string; key?: string } & Record<string, unknown>;

// Padding would part the letters of a script that joins them.
const JOINING_SCRIPTS = /[\u0600-\u08ff]/;
const RIGHT_TO_LEFT_MARK = "\u200f";

/** Tokens as text that wraps and reads like the original. For a parent of class `running`. */
export function runningText(cells: Cell[], dress: Dress): ComponentChild[] {
  const drawn: ComponentChild[] = [];
  let n = 0;
  const token = (parts: Parts, content: ComponentChild[]) => {
    const { key, ...own } = dress(n++);
    const joins = parts.some((part) => JOINING_SCRIPTS.test(part));
    return (
      <span key={key} {...own} class={`token ${own.class}${joins ? " joining" : ""}`}>
        {content}
      </span>
    );
  };
  for (const cell of cells) {
    const parts = Array.isArray(cell) ? cell : cell.whole;
    // Breaks stand outside the token, or a sliver of its box would land on the other line.
    if (!parts[0] && parts[1] === " ") drawn.push(<wbr key={dress(n).key?.concat(" break")} />);
    if (Array.isArray(cell)) drawn.push(token(cell, flowing(cell)));
    else {
      const direction = cell.rightToLeft ? RIGHT_TO_LEFT_MARK : null;
      const cluster = (
        <span class="cluster">
          <bdi>{spelled(parts)}</bdi>
          <span>{cell.pieces.map((piece) => token(piece, spelled(piece)))}</span>
        </span>
      );
      drawn.push(direction, cluster, direction);
    }
    if (parts.length % 2 === 0 && parts.at(-1) === "\n") drawn.push("\n");
  }
  return drawn;
}

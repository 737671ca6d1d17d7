import type { ComponentChild } from "preact";
import type { Order } from "../python/messages";

/** Boxes in reading order, which bpe/display works out. The browser still wraps the lines. */
export function inOrder(order: Order | null, boxes: ComponentChild[][]): ComponentChild[] {
  if (!order) return boxes.flat();
  return order.flatMap((item) => {
    if (typeof item === "number") return boxes[item];
    const Run = item.isParagraph ? "div" : "span";
    return <Run dir={item.direction}>{inOrder(item.items, boxes)}</Run>;
  });
}

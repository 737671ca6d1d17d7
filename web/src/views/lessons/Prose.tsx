// Draws the tree that bpe/teaching/lessons/prose.py makes of a lesson's text.
import { type ComponentChild, createContext, h } from "preact";
import { useContext } from "preact/hooks";
import type { Element } from "../../python/messages";
import { PlainChip } from "../../tokens/Chip";
import type { Values } from "./values";

type Nodes = (Element | string)[];

export const StepValues = createContext<Values>({});

function Value({ at }: { at: number }) {
  const value = useContext(StepValues)[at];
  if (!value?.tokens) return <bdi class="value">{value?.text ?? "…"}</bdi>;
  return <>{value.tokens.map((token) => [<PlainChip text={token.split(/([ \n])/)} />, " "])}</>;
}

function drawn(node: Element | string): ComponentChild {
  if (typeof node === "string") return node;
  const { tag, href, start, formula, children } = node;
  if (formula !== undefined) return <Value at={formula} />;
  const inside = children.length ? children.map(drawn) : undefined;
  if (href) return h("a", { href, target: "_blank", rel: "noopener noreferrer" }, inside);
  const isBlock = /^(p|h4|ul|ol|blockquote|table)$/.test(tag);
  return h(tag, { start, dir: isBlock ? "auto" : undefined } as object, inside);
}

export const Inline = ({ of }: { of: Nodes }) => <>{of.map(drawn)}</>;

export const Prose = ({ of }: { of: Nodes }) =>
  of.length ? <div class="prose stack">{of.map(drawn)}</div> : null;

export const plainText = (nodes: Nodes, values: Values = {}): string =>
  nodes
    .map((node) => {
      if (typeof node === "string") return node;
      if (node.formula !== undefined) return values[node.formula]?.text ?? "";
      return plainText(node.children, values) + (node.tag === "p" ? " " : "");
    })
    .join("");

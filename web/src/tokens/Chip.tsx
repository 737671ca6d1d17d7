// Single tokens. What is a mark, and what a character, is decided in bpe/display.
import type { ComponentChild } from "preact";
import type { Chip as ChipData, Parts } from "../python/replies";

function mark(name: string): ComponentChild {
  if (name === " ") return <i class="space"> </i>;
  return <i class={name.length > 1 ? "mark named" : "mark"}>{name === "\n" ? "↵" : name}</i>;
}

/** A token's characters on one line. */
export const spelled = (parts: Parts): ComponentChild[] =>
  parts.map((part, index) => (index % 2 ? mark(part) : part || null));

/** The same within running text, which may break before a space and must after a newline. */
export const flowing = (parts: Parts): ComponentChild[] =>
  parts.flatMap((part, index) => {
    if (index % 2 === 0) return part || [];
    if (part === "\n" && index < parts.length - 1) return [mark(part), "\n"];
    return part === " " && (index > 1 || parts[0]) ? [<wbr />, mark(part)] : [mark(part)];
  });

/** For screen readers and tooltips. */
export const spoken = (parts: Parts) =>
  parts.map((part, index) => (index % 2 ? ({ " ": "·", "\n": "↵" }[part] ?? part) : part)).join("");

export const Chip = ({ of, class: more = "" }: { of: ChipData; class?: string }) => (
  <bdi class={`token chip c${of.colour} ${more}`} title={`id ${of.id}`}>
    {spelled(of.parts)}
  </bdi>
);

/** Bytes that need not be a token of any vocabulary. */
export const PlainChip = ({ parts }: { parts: Parts }) => (
  <bdi class="token chip plain">{spelled(parts)}</bdi>
);

export const Pair = ({ of: [left, right] }: { of: ChipData[] }) => (
  <span class="pair">
    <Chip of={left} /> + <Chip of={right} />
  </span>
);

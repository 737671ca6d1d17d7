// Single tokens. What is a mark, and what a character, is decided in bpe/display.
import type { ComponentChild } from "preact";
import type { Chip as ChipData, MarkedText } from "../python/messages";

function mark(name: string): ComponentChild {
  if (name === " ") return <i class="space"> </i>;
  return <i class={name.length > 1 ? "mark named" : "mark"}>{name === "\n" ? "↵" : name}</i>;
}

/** A token's characters on one line. */
export const spelled = (text: MarkedText): ComponentChild[] =>
  text.map((run, index) => (index % 2 ? mark(run) : run || null));

/** The same within running text, which may break before a space and must after a newline. */
export const flowing = (text: MarkedText): ComponentChild[] =>
  text.flatMap((run, index) => {
    if (index % 2 === 0) return run || [];
    if (run === "\n" && index < text.length - 1) return [mark(run), "\n"];
    return run === " " && (index > 1 || text[0]) ? [<wbr />, mark(run)] : [mark(run)];
  });

/** For screen readers and tooltips. */
export const spoken = (text: MarkedText) =>
  text.map((run, index) => (index % 2 ? ({ " ": "·", "\n": "↵" }[run] ?? run) : run)).join("");

export const Chip = ({ of, class: more = "" }: { of: ChipData; class?: string }) => (
  <bdi class={`token chip c${of.colour} ${more}`} title={`id ${of.id}`}>
    {spelled(of.text)}
  </bdi>
);

/** Bytes that need not be a token of any vocabulary. */
export const PlainChip = ({ text, class: more = "" }: { text: MarkedText; class?: string }) => (
  <bdi class={`token chip plain ${more}`}>{spelled(text)}</bdi>
);

export const Pair = ({ of: [left, right] }: { of: ChipData[] }) => (
  <span class="pair">
    <Chip of={left} /> + <Chip of={right} />
  </span>
);

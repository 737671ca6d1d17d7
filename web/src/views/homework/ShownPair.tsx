import type { MarkedText } from "../../python/messages";
import { PlainChip } from "../../tokens/Chip";

type Part = MarkedText | number;

const part = (of: Part) =>
  typeof of === "number" ? <span class="hint">unknown id {of}</span> : <PlainChip text={of} />;

export const ShownPair = ({ of: [left, right] }: { of: [Part, Part] }) => (
  <span class="pair">
    {part(left)} + {part(right)}
  </span>
);

import type { Change } from "../python/messages";
import { flowing } from "./Chip";

/** A text, with what a stage removed struck out and what it added underlined. */
export const Changes = ({ of }: { of: Change[] }) => (
  <p class="changes" dir="auto">
    {of.map(({ kept, removed, added }) => [
      kept,
      removed && <del>{flowing(removed)}</del>,
      added && <ins>{flowing(added)}</ins>,
    ])}
  </p>
);

import { counted, whole } from "../../format";
import type { Curve } from "../../python/messages";
import { work } from "../../state/work";
import { Button, into } from "../../ui/controls";

/** A sentence on the fewest merges that make a text half as long as it is with none. */
export function Halving({ name, curve: { tokens } }: { name: string; curve: Curve }) {
  const [unmerged, fewest] = [tokens[0], tokens[tokens.length - 1]];
  if (!unmerged) return null;
  const merges = tokens.findIndex((length) => length <= unmerged / 2);
  const change = (length: number) => `from ${whole(unmerged)} to ${counted(length, "token")}`;
  if (merges < 0) {
    return `${name} never halves: with all the merges, it goes ${change(fewest)}.`;
  }
  return (
    <>
      {name} halves at{" "}
      <Button
        class="link in-text"
        title="Move the slider here"
        onClick={() => into(work.merges)(merges)}
      >
        {counted(merges, "merge")}
      </Button>
      , {change(tokens[merges])}.
    </>
  );
}

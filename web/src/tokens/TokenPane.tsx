import type { Drawing } from "../python/messages";
import { Scroller } from "../ui/Scroller";
import { type Dress, runningText } from "./runningText";

interface Props {
  label: string;
  of: Drawing;
  /** In place of a token's own colour. */
  dress?: Dress;
  part?: string;
}

export const TokenPane = ({ label, of: { ids, colours, layout }, dress, part }: Props) => (
  <Scroller label={label} class="pane" data-part={part}>
    <div class="running">
      {runningText(layout, (n) => ({
        class: `c${colours[n]}`,
        title: `id ${ids[n]}`,
        ...dress?.(n),
      }))}
    </div>
  </Scroller>
);

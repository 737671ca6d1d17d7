import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button } from "./controls";
import { Scroller } from "./Scroller";

interface Cells {
  columns: string[];
  /** The first cell of each row is its heading. */
  rows: ComponentChildren[][];
  /** The index of the row to stress. */
  current?: number;
}

interface Props extends Cells {
  label: string;
  /** What lies to the right when the table is too wide for the screen. */
  more?: string;
}

export const BareTable = ({ columns, rows, current }: Cells) => (
  <table>
    <thead>
      <tr>
        {columns.map((column) => (
          <th scope="col">{column}</th>
        ))}
      </tr>
    </thead>
    <tbody>
      {rows.map(([heading, ...cells], index) => (
        <tr aria-current={index === current}>
          <th scope="row">{heading}</th>
          {cells.map((cell) => (
            <td>{cell}</td>
          ))}
        </tr>
      ))}
    </tbody>
  </table>
);

/** Whether the pane is too narrow for its content, and whether it is scrolled to its end. */
function useOverflow() {
  const pane = useRef<HTMLElement>(null);
  const [hidden, setHidden] = useState<"nothing" | "right" | "left">("nothing");
  const look = () => {
    if (!pane.current) return;
    const { scrollLeft, scrollWidth, clientWidth } = pane.current;
    const beyond = scrollWidth - clientWidth - 1;
    setHidden(beyond <= 0 ? "nothing" : scrollLeft < beyond ? "right" : "left");
  };
  useLayoutEffect(() => {
    const observer = new ResizeObserver(look);
    for (const box of [pane.current, pane.current?.firstElementChild]) {
      if (box) observer.observe(box);
    }
    return () => observer.disconnect();
  }, []);
  return { pane, hidden, look };
}

export function Table({ label, more = "More columns", ...cells }: Props) {
  const { pane, hidden, look } = useOverflow();
  const scroll = () => {
    const { clientWidth = 0, scrollWidth = 0 } = pane.current ?? {};
    // Less than the whole width, since the first column stays in view.
    pane.current?.scrollBy({ left: hidden === "right" ? 0.7 * clientWidth : -scrollWidth });
  };
  return (
    <div class="table">
      {hidden !== "nothing" && (
        <Button class="link" onClick={scroll}>
          {hidden === "right" ? `${more} →` : "← First columns"}
        </Button>
      )}
      <Scroller label={label} element={pane} onScroll={look}>
        <BareTable {...cells} />
      </Scroller>
    </div>
  );
}

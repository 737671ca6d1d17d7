// A scrolling pane for any number of tokens. Only the blocks near the view are drawn.
import { useComputed, useSignal } from "@preact/signals";
import type { FunctionComponent } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Encoding } from "../../state/encoding";
import { reveal, Scroller } from "../../ui/Scroller";
import { pinned, selectionHandlers } from "./selection";

export interface BlockProps {
  encoding: Encoding;
  block: number;
  /** The block's height, as last drawn or as guessed. */
  height: number;
}

interface Props {
  label: string;
  class: string;
  encoding: Encoding;
  Block: FunctionComponent<BlockProps>;
  onFirstInView?: (block: number) => void;
}

// Of the pane's height, drawn beyond each edge.
const MARGIN = 0.2;
const GUESSED_PIXELS_PER_TOKEN = 2;

export function BlockPane({ label, class: more, encoding, Block, onFirstInView }: Props) {
  const pane = useRef<HTMLElement>(null);
  const heights = useRef<number[]>([]);
  const inView = useSignal("0 0");
  const { edges } = encoding;
  const count = edges.length - 1;
  const isWhole = Object.keys(encoding.drawn).length === count;
  const heightOf = (block: number) =>
    heights.current[block] ?? (edges[block + 1] - edges[block]) * GUESSED_PIXELS_PER_TOKEN;
  const edgesNow = useRef(edges);
  edgesNow.current = edges;
  const pinnedBlock = useComputed(() => {
    const at = pinned.value;
    return at === null ? -1 : edgesNow.current.findLastIndex((edge) => edge <= at);
  }).value;

  const look = () => {
    if (!pane.current) return;
    const { scrollTop, clientHeight } = pane.current;
    for (const drawn of pane.current.querySelectorAll<HTMLElement>(":scope > .drawn")) {
      heights.current[Number(drawn.dataset.block)] = drawn.offsetHeight;
    }
    const blockAt = (y: number) => {
      let block = 0;
      for (let end = heightOf(0); end <= y && block < count - 1; ) end += heightOf(++block);
      return block;
    };
    onFirstInView?.(blockAt(scrollTop));
    inView.value = `${blockAt(scrollTop - MARGIN * clientHeight)} ${blockAt(scrollTop + (1 + MARGIN) * clientHeight)}`;
  };
  useLayoutEffect(() => {
    if (!isWhole) look();
    else onFirstInView?.(0);
  }, [encoding]);

  const [first, last] = inView.value.split(" ").map(Number);
  const isDrawn = (block: number) =>
    isWhole || (first <= block && block <= last) || block === pinnedBlock;
  // Each run of undrawn blocks is one empty box: an element a block would slow every frame.
  const boxes = [];
  for (let block = 0, gap = 0; block <= count; block++) {
    if (block < count && !isDrawn(block)) {
      gap += heightOf(block);
      continue;
    }
    const style = { height: `${gap}px`, overflowAnchor: "none" };
    if (gap) boxes.push(<div key={`before ${block}`} style={style} />);
    gap = 0;
    if (block === count) break;
    boxes.push(
      <div key={block} class="drawn" data-block={block}>
        <Block encoding={encoding} block={block} height={heightOf(block)} />
      </div>,
    );
  }
  return (
    <Scroller
      label={label}
      class={`pane ${more}`}
      element={pane}
      onScroll={look}
      {...selectionHandlers}
    >
      {boxes}
    </Scroller>
  );
}

/** Scrolls a block's pane to the pinned token, if the block holds it. */
export function revealPinned(block: HTMLElement | null): void {
  const token = block?.querySelector(`[data-at="${pinned.peek()}"]`);
  const pane = token?.closest(".pane");
  if (token && pane) reveal(pane, token);
}

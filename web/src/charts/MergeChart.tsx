import { scaleLinear, scaleSymlog } from "d3-scale";
import { clamp, compact } from "../format";
import { Axes } from "./Axes";
import { usePointing } from "./usePointing";
import { useWidth } from "./useWidth";

export interface Line {
  /** Picks its colour and its dashes. */
  series: number;
  at: (merges: number) => number;
}

interface Props {
  title: string;
  unit: string;
  lines: Line[];
  most: number;
  chosen: number;
  isLogarithmic: boolean;
  onChoose: (merges: number) => void;
}

const HEIGHT = 220;
const MARGIN = { top: 10, right: 16, bottom: 40, left: 56 };
const POWERS_OF_TEN = [0, 10, 100, 1e3, 1e4, 1e5];

/** Lines over the number of merges. A click, a tap or a sideways drag chooses a number. */
export function MergeChart({ title, unit, lines, most, chosen, isLogarithmic, onChoose }: Props) {
  const [element, width] = useWidth<HTMLElement>();
  const [left, right, bottom] = [MARGIN.left, width - MARGIN.right, HEIGHT - MARGIN.bottom];
  const x = (isLogarithmic ? scaleSymlog<number> : scaleLinear<number>)([0, most], [left, right]);
  const highest = Math.max(1, ...lines.flatMap(({ at }) => [at(0), at(most)]));
  const y = scaleLinear([0, highest], [bottom, MARGIN.top]).nice(4);
  const xTicks = isLogarithmic
    ? POWERS_OF_TEN.filter((tick) => tick <= most)
    : x.ticks(width / 90).filter(Number.isInteger);
  const mergesAt = (pixel: number) => clamp(Math.round(x.invert(pixel)), 0, most);
  // One point a pixel is enough, however many merges there are.
  const pixels = Array.from({ length: Math.max(right - left, 0) }, (_, n) => left + n);
  const samples = [...new Set([...pixels.map(mergesAt), most])];
  const pointing = usePointing((pixel) => onChoose(mergesAt(pixel)));

  return (
    <figure class="chart" ref={element}>
      <figcaption>{title}</figcaption>
      <svg
        class="lines"
        height={HEIGHT}
        role="img"
        aria-label={`Line chart: ${title}, over the number of merges. The table follows.`}
        {...pointing}
      >
        {width > 0 && (
          <>
            <Axes
              x={{ name: "merges", scale: x, ticks: xTicks, written: compact }}
              y={{ name: unit, scale: y, ticks: y.ticks(4), written: compact }}
            />
            <line class="cursor" x1={x(chosen)} x2={x(chosen)} y1={MARGIN.top} y2={bottom} />
            {lines.map(({ series, at }) => (
              <g class={`series${series}`}>
                <polyline points={samples.map((k) => `${x(k)},${y(at(k))}`).join(" ")} />
                <circle cx={x(chosen)} cy={y(at(chosen))} r={4.5} />
              </g>
            ))}
          </>
        )}
      </svg>
    </figure>
  );
}

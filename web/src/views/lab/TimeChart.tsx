import { scaleLog } from "d3-scale";
import { Axes } from "../../charts/Axes";
import { Legend } from "../../charts/Legend";
import { useWidth } from "../../charts/useWidth";
import { size } from "../../format";
import type { TimePoint } from "../../python/messages";
import { Table } from "../../ui/Table";

const TRAINERS = { student: "Your code", reference: "The reference", bpe: "Our trainer" };
const X_NAME = "corpus size (both axes are logarithmic)";
const HEIGHT = 260;
const MARGIN = { top: 10, right: 28, bottom: 40, left: 56 };
// Browsers blur their clocks to about this.
const SHORTEST_SECONDS = 0.001;

const duration = (seconds: number) =>
  seconds < 1 ? `${Number((seconds * 1000).toPrecision(2))} ms` : `${Number(seconds.toFixed(1))} s`;

/** Both axes are logarithmic, so time that grows with the square of the size is twice as steep. */
export function TimeChart({ points }: { points: TimePoint[] }) {
  const [element, width] = useWidth<HTMLElement>();
  const [left, right, bottom] = [MARGIN.left, width - MARGIN.right, HEIGHT - MARGIN.bottom];
  const sizes = [...new Set(points.map((point) => point.bytes))].sort((a, b) => a - b);
  const secondsOf = (point: TimePoint) => Math.max(point.seconds, SHORTEST_SECONDS);
  const x = scaleLog([sizes[0], Math.max(...sizes, sizes[0] * 2)], [left, right]);
  const longest = Math.max(...points.map(secondsOf), 0.1);
  const y = scaleLog([SHORTEST_SECONDS, longest], [bottom, MARGIN.top]).nice();
  const lines = Object.keys(TRAINERS).map((name) => points.filter((p) => p.trainer === name));
  const everyNth = Math.ceil((sizes.length * 70) / Math.max(right - left, 1));
  const xTicks = sizes.filter((_, index) => index % everyNth === 0);
  const yTicks = y.ticks(6).filter((tick) => Number.isInteger(Math.log10(tick)));
  const cell = (point?: TimePoint) => (point ? duration(secondsOf(point)) : "–");
  return (
    <div class="columns">
      <figure class="chart" ref={element}>
        <figcaption>Training time against corpus size</figcaption>
        <svg
          class="lines"
          height={HEIGHT}
          role="img"
          aria-label="Line chart: training time against corpus size. The table follows."
        >
          {width > 0 && (
            <>
              <Axes
                x={{ name: X_NAME, scale: x, ticks: xTicks, written: size }}
                y={{ scale: y, ticks: yTicks, written: duration }}
              />
              {lines.map((line, series) => (
                <g class={`series${series}`}>
                  <polyline
                    points={line.map((p) => `${x(p.bytes)},${y(secondsOf(p))}`).join(" ")}
                  />
                  {line.map((point) => (
                    <circle cx={x(point.bytes)} cy={y(secondsOf(point))} r={4} />
                  ))}
                </g>
              ))}
            </>
          )}
        </svg>
        <Legend names={Object.values(TRAINERS)} />
      </figure>
      <Table
        label="Training times"
        columns={["Corpus", ...Object.values(TRAINERS)]}
        rows={sizes.map((bytes) => [
          size(bytes),
          ...lines.map((line) => cell(line.find((point) => point.bytes === bytes))),
        ])}
      />
    </div>
  );
}

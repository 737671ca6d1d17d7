import type { ScaleContinuousNumeric } from "d3-scale";

interface Axis {
  name?: string;
  /** From values to pixels. */
  scale: ScaleContinuousNumeric<number, number>;
  ticks: number[];
  written: (tick: number) => string;
}

/** The grid and the labels of a line chart. */
export function Axes({ x, y }: { x: Axis; y: Axis }) {
  const [[left, right], [bottom]] = [x.scale.range(), y.scale.range()];
  return (
    <>
      {y.ticks.map((tick) => (
        <g transform={`translate(0 ${y.scale(tick)})`}>
          <line class={tick ? "grid" : "axis"} x1={left} x2={right} />
          <text class="at-end" x={left - 6} dy="0.32em">
            {y.written(tick)}
          </text>
        </g>
      ))}
      {x.ticks.map((tick) => (
        <g transform={`translate(${x.scale(tick)} ${bottom})`}>
          <line class="axis" y2={4} />
          <text y={17}>{x.written(tick)}</text>
        </g>
      ))}
      <text transform={`translate(${(left + right) / 2} ${bottom + 35})`}>{x.name}</text>
      <text transform={`translate(11 ${bottom / 2}) rotate(-90)`}>{y.name}</text>
    </>
  );
}

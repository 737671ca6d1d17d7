import type { ComponentChildren } from "preact";
import { Scroller } from "./Scroller";

interface Props {
  label: string;
  columns: string[];
  /** The first cell of each row is its heading. */
  rows: ComponentChildren[][];
  /** The index of the row to stress. */
  current?: number;
}

export const Table = ({ label, columns, rows, current }: Props) => (
  <Scroller label={label}>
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
  </Scroller>
);

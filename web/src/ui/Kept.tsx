// Lists of things to use or to delete.

import type { ComponentChildren } from "preact";

interface RowProps {
  name: string;
  hints?: string[];
  /** Its buttons. */
  children: ComponentChildren;
}

export const KeptRow = ({ name, hints = [], children }: RowProps) => (
  <li class="row">
    <div class="grow">
      <b>
        <bdi>{name}</bdi>
      </b>
      {hints.map((hint) => (
        <p class="hint">{hint}</p>
      ))}
    </div>
    <div class="row">{children}</div>
  </li>
);

export const KeptList = ({ title, rows }: { title: string; rows: ComponentChildren[] }) =>
  rows.length ? (
    <section class="stack tight" aria-label={title}>
      <h3>{title}</h3>
      <ul class="kept">{rows}</ul>
    </section>
  ) : null;

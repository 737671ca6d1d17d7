// Everything that the user has typed or chosen, a signal a field.
import { batch, type Signal, signal } from "@preact/signals";
import { DEFAULTS, type Form, type Work } from "./schema";

type Signals = { [Name in keyof Work]: Signal<Work[Name]> };

const names = Object.keys(DEFAULTS.work) as (keyof Work)[];

export const work = Object.fromEntries(
  names.map((name) => [name, signal(DEFAULTS.work[name])]),
) as Signals;

export const readWork = () =>
  Object.fromEntries(names.map((name) => [name, work[name].value])) as Work;

export function writeWork(values: Work): void {
  batch(() => {
    for (const name of names) (work[name] as Signal<unknown>).value = values[name];
  });
}

export function editForm(changes: Partial<Form>): void {
  work.form.value = { ...work.form.peek(), ...changes };
}

import { whole } from "../format";

interface Figure {
  name: string;
  value?: number;
  /** In place of the value. */
  shown?: string;
  testId?: string;
  /** It is still being counted. `shown` then only keeps its width, so that nothing beside it moves. */
  isPending?: boolean;
}

/** A row of large numbers with their names. */
export const Figures = ({ of }: { of: Figure[] }) => (
  <dl class="figures" data-part="counts">
    {of.map(
      ({ name, value, shown = value === undefined ? "–" : whole(value), testId, isPending }) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd data-testid={testId} data-value={isPending ? undefined : value} aria-busy={isPending}>
            {isPending ? (
              <span class="counting" role="img" aria-label="still counting" data-width={shown} />
            ) : (
              shown
            )}
          </dd>
        </div>
      ),
    )}
  </dl>
);

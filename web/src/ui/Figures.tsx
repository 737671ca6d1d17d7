export interface Figure {
  name: string;
  shown: string;
  value?: number;
  testId?: string;
}

/** A row of large numbers with their names. */
export const Figures = ({ of }: { of: Figure[] }) => (
  <dl class="figures">
    {of.map(({ name, shown, value, testId }) => (
      <div key={name}>
        <dt>{name}</dt>
        <dd data-testid={testId} data-value={value}>
          {shown}
        </dd>
      </div>
    ))}
  </dl>
);

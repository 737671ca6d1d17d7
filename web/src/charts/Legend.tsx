export const Legend = ({ names }: { names: string[] }) => (
  <ul class="legend row">
    {names.map((name, index) => (
      <li class={`series${index}`}>{name}</li>
    ))}
  </ul>
);

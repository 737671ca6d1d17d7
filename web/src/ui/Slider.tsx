import { useSignal } from "@preact/signals";
import { clamp, whole } from "../format";

interface Props {
  /** The words before and after the number, as in "Use the first 12 merges". */
  before: string;
  after: string;
  value: number;
  max: number;
  onInput: (value: number) => void;
  testId: string;
  part?: string;
}

/** A slider, with a box to type the exact place. */
export function Slider({ before, after, value, max, onInput, testId, part }: Props) {
  const draft = useSignal<string | null>(null);
  const type = (typed: string) => {
    draft.value = typed;
    const digits = typed.replace(/[\s,]/g, "");
    if (/^\d+$/.test(digits)) onInput(clamp(Number(digits), 0, max));
  };
  return (
    <div class="slider row" data-part={part}>
      <label>
        {before}
        <input
          type="text"
          inputMode="numeric"
          style={{ width: `calc(${whole(max).length}ch + 1.2rem)` }}
          value={draft.value ?? whole(value)}
          onInput={(e) => type(e.currentTarget.value)}
          onBlur={() => {
            draft.value = null;
          }}
        />
        of {whole(max)} {after}
      </label>
      <input
        type="range"
        aria-label={`${before} so many ${after}`}
        data-testid={testId}
        max={max}
        value={value}
        onInput={(e) => onInput(e.currentTarget.valueAsNumber)}
      />
    </div>
  );
}

import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { clamp } from "../../format";
import { work } from "../../state/work";
import { Button, IconButton } from "../../ui/controls";
import { Slider } from "../../ui/Slider";

const PAUSE_MS = 900;

export function Player({ done, total, unit }: { done: number; total: number; unit: string }) {
  const playing = useSignal(false);
  const isPlaying = playing.value && !work.predict.value && done < total;
  const at = Math.min(work.step.value, total);
  const go = (to: number, plays = false) => {
    work.step.value = clamp(to, 0, total);
    playing.value = plays;
    if (plays) work.predict.value = false;
  };
  // Timed from each step's arrival, so that a slow machine skips none.
  useEffect(() => {
    const timer = isPlaying ? setTimeout(() => go(done + 1, true), PAUSE_MS) : undefined;
    return () => clearTimeout(timer);
  }, [isPlaying, done]);

  return (
    <div class="row player" data-part="player">
      <span class="joined">
        <IconButton icon="back" label="Back" aria-disabled={at === 0} onClick={() => go(at - 1)} />
        <Button
          icon={isPlaying ? "pause" : "play"}
          disabled={!total}
          onClick={() => go(at === total ? 0 : at, !isPlaying)}
        >
          {isPlaying ? "Pause" : "Play"}
        </Button>
        <IconButton
          icon="forward"
          label="Forward"
          aria-disabled={at === total}
          onClick={() => go(at + 1)}
        />
      </span>
      <Slider before="After" after={unit} testId="step" value={at} max={total} onInput={go} />
    </div>
  );
}

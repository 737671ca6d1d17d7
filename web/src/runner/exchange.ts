// Carries requests from the judge, in the page's Python, to the student's Python, and replies back.
import { ask } from "../python/ask";
import type { Turn } from "../python/messages";
import { type StudentPython, takePython, warmUp } from "./sandbox";

/** Plays an exchange to its end, and gives its last turn. Aborting ends the student's Python. */
export async function play(
  first: Promise<Turn>,
  signal: AbortSignal,
  onTurn: (turn: Turn) => void = () => {},
): Promise<Turn> {
  const stopped = new Promise<never>((_, reject) =>
    signal.addEventListener("abort", () => reject(signal.reason), { once: true }),
  );
  stopped.catch(() => {});
  let python: StudentPython | undefined;
  try {
    let turn = await first;
    while (turn.request) {
      onTurn(turn);
      if (!python) {
        await Promise.race([warmUp(), stopped]);
        python = await takePython();
      }
      signal.throwIfAborted();
      const reply = await python.ask(turn.request, signal);
      if (reply.stop) {
        python.end();
        python = undefined;
      }
      turn = await ask("lab_continue", { run: turn.run, reply }, { signal });
    }
    return turn;
  } finally {
    python?.end();
    if (python || signal.aborted) warmUp();
  }
}

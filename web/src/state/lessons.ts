// Entering and leaving lessons. A lesson has an address of its own, so it leaves other work alone.
import { PRESENTATION } from "../embedding";
import { fragment, parameters } from "./options";
import { go, visit } from "./routing";
import { work } from "./work";

/** The present fragment's presentation options, with `more` in place of its state. */
function fragmentWith(more: Record<string, string>): string {
  const options = [...PRESENTATION, "lock"];
  const kept = [...parameters.peek()].filter(([name]) => options.includes(name));
  return String(new URLSearchParams([...kept, ...Object.entries(more)]));
}

export function startLesson(lesson: string): void {
  const lessonsFrom = parameters.peek().has("lesson") ? visit().lessonsFrom : fragment.peek();
  go(fragmentWith({ lesson }), { lessonsFrom });
}

export function leaveLesson(): void {
  if (!parameters.peek().has("lesson")) work.lesson.value = null;
  else go(visit().lessonsFrom ?? fragmentWith({}), { isReturn: true });
}

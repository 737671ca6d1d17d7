// The answers that a task must accept or refuse.
import { ask } from "../../python/ask";
import type { Call } from "../../python/client";
import type { Example, LessonMistake, LessonStep } from "../../python/messages";
import { pageOf, wholeSetup } from "../../state/lessons/setup";
import { isEqual } from "../../state/sources";
import type { UserWork } from "../../state/work";
import { tokenizerOf, tokenizersFor, type Values } from "./values";

/** The place of the example whose feedback fits `page`: that very answer, or else one of its kind. */
export function exampleFor(step: LessonStep, page: UserWork, values: Values): number | undefined {
  const { examples = [], formula = -1 } = step.question ?? {};
  const now = wholeSetup(page);
  const isGiven = ({ setup: { settings, chat } }: Example) =>
    Object.entries(settings).every(([name, value]) => value === (now.settings[name] ?? value)) &&
    (settings.merges ?? now.settings.merges) === now.settings.merges &&
    (!chat.length || isEqual(chat, now.chat));
  const fitting = examples.filter(({ passes }) => passes === !!values[formula]?.number);
  const found = fitting.find(isGiven) ?? fitting.find(({ when = -1 }) => values[when]?.number);
  return found && examples.indexOf(found);
}

/** Tries every example on its own page. */
export async function exampleMistakes(steps: LessonStep[], call: Call): Promise<LessonMistake[]> {
  const mistakes = [];
  for (const step of steps) {
    for (const example of step.question?.examples ?? []) {
      const page = await pageOf(example.setup);
      const held = await tokenizersFor(step, await tokenizerOf(example.setup, call), call);
      const args = { step, example, setup: wholeSetup(page), ...held };
      mistakes.push(await ask("check_example", args, call));
    }
  }
  return mistakes.filter((mistake) => mistake !== null);
}

// A class's downloaded answers, as one sheet.
import { useSignal } from "@preact/signals";
import { Marking } from "../../parts/marking/Marking";
import { ask } from "../../python/ask";
import type { Call } from "../../python/client";
import type {
  AnswerRules,
  Computation,
  Computed,
  HandedIn,
  LabProgress,
  Marked,
} from "../../python/messages";
import { relay } from "../../runner/exchange";
import { isAbort } from "../../state/activity";
import type { OpenLesson } from "../../state/lessons/library";
import { pageOf, wholeSetup } from "../../state/lessons/setup";
import { Button, into } from "../../ui/controls";
import { Dialog } from "../../ui/Dialog";
import { tokenizerOf, tokenizersFor } from "./values";

/** Each with its points, if an assignment sets them. */
export type Counted = { lesson: OpenLesson; points: number | null }[];

interface Props {
  title: string;
  lessons: Counted;
}

const known = new Map<string, Computed[]>();

async function valuesOf(asked: Computation | null, call: Call): Promise<Computed[]> {
  if (!asked) return [];
  const [{ formulas, address, page }, key] = [asked, JSON.stringify(asked)];
  const compute = async () => {
    const held = await tokenizersFor(asked, await tokenizerOf(asked.setup, call, address), call);
    const setup = page ?? wholeSetup(await pageOf(asked.setup, address));
    return ask("compute", { formulas, setup, ...held }, call);
  };
  try {
    known.set(key, known.get(key) ?? (await compute()));
  } catch (error) {
    // A student's page may name what this site lacks, and their mark then says so.
    if (!page || isAbort(error)) throw error;
  }
  return known.get(key) ?? [];
}

function Sheet({ title, lessons }: Props) {
  const counted = lessons.map(({ lesson: { title, steps, address = "" }, points }) => ({
    title,
    steps,
    address,
    points,
  }));
  const rules: AnswerRules = { kind: "answers", lessons: counted };
  const markOne = async (work: HandedIn, signal: AbortSignal) => {
    const mark = (values: Computed[][] | null) =>
      ask("mark_answers", { rules, work, values }, { signal });
    const values = [];
    for (const each of (await mark(null)) as (Computation | null)[])
      values.push(await valuesOf(each, { signal }));
    return (await relay(mark(values) as Promise<LabProgress>, signal)).marked as Marked;
  };
  return <Marking {...{ title, rules, markOne }}>downloaded answers</Marking>;
}

export function MarkingOfAnswers(props: Props) {
  const isOpen = useSignal(false);
  return (
    <>
      <Button class="link" onClick={() => into(isOpen)(true)}>
        Mark a class
      </Button>
      {isOpen.value && (
        <Dialog title="Mark a class's answers" wide onClose={() => into(isOpen)(false)}>
          <Sheet {...props} />
        </Dialog>
      )}
    </>
  );
}

import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { counted, hex } from "../../format";
import { specialsClause } from "../../names";
import { ask } from "../../python/ask";
import type { Trace as TraceData } from "../../python/messages";
import { useQuery } from "../../state/query";
import { readyTokenizer, tokenizer } from "../../state/tokenizer";
import { work } from "../../state/work";
import { spelled, spoken } from "../../tokens/Chip";
import { Button } from "../../ui/controls";
import { Answer, Busy, Empty } from "../../ui/notices";
import { Scroller } from "../../ui/Scroller";
import { TextBox } from "../shared";
import { Ladder } from "./Ladder";

interface PhaseProps {
  title: string;
  about: string;
  children: ComponentChildren;
}

const Phase = ({ title, about, children }: PhaseProps) => (
  <li>
    <h3>{title}</h3>
    <p class="hint">{about}</p>
    <Scroller label={title} class="flow">
      {children}
    </Scroller>
  </li>
);

function Phases({ trace }: { trace: TraceData }) {
  const { characters, chunks, ids } = trace;
  const focus = useSignal<number | null>(null);
  const focused = focus.value === null ? undefined : chunks[focus.value];
  const bytes = characters.reduce((total, { utf8 }) => total + utf8.length, 0);
  const firings = chunks.reduce((total, chunk) => total + chunk.firings.length, 0);
  const toggle = (index: number) => {
    focus.value = focus.value === index ? null : index;
  };
  return (
    <ol class="phases">
      <Phase
        title={`${counted(characters.length, "character")} → ${counted(bytes, "byte")}`}
        about="Each character has a code point, which UTF-8 spells with one to four bytes."
      >
        {characters.map(({ text, codePoint, utf8 }) => (
          <div class="character">
            <bdi>{spelled(text)}</bdi>
            <span>U+{hex(codePoint, 4)}</span>
            <code>{utf8.map((byte) => hex(byte, 2)).join(" ")}</code>
          </div>
        ))}
      </Phase>
      <Phase
        title={counted(chunks.length, "chunk")}
        about="The split cuts the text, and no merge crosses a cut. Choose a chunk to see it alone."
      >
        {chunks.map((chunk, index) => (
          <Button
            class="chunk"
            aria-label={spoken(chunk.text)}
            aria-pressed={chunk === focused}
            onClick={() => toggle(index)}
          >
            <bdi>{spelled(chunk.text)}</bdi>
          </Button>
        ))}
      </Phase>
      <Phase
        title={counted(firings, "merge")}
        about="Within a chunk, the earliest-learned merge that fits fires, until none fits."
      >
        {(focused ? [focused] : chunks).map((chunk) => (
          <Ladder chunk={chunk} />
        ))}
      </Phase>
      <Phase
        title={counted(ids.length, "id")}
        about={`All that a model sees. ${tokenizer.value.name}; ${specialsClause(work.special.value)}.`}
      >
        <code data-testid="traced-ids">[{ids.join(", ")}]</code>
      </Phase>
    </ol>
  );
}

export function Trace() {
  const trace = useQuery((call) => {
    const args = { text: work.text.value, special: work.special.value };
    const held = readyTokenizer.value?.held;
    return held && ask("trace", { tokenizer: held, ...args }, call);
  });
  return (
    <>
      <TextBox />
      <Answer to={trace} otherwise={<Busy />}>
        {(traced) =>
          traced.characters.length ? (
            <>
              {traced.isCut && <p class="note">Only the start of so long a text is traced.</p>}
              <Phases trace={traced} />
            </>
          ) : (
            <Empty>Type a word or a sentence to follow it from characters to ids.</Empty>
          )
        }
      </Answer>
    </>
  );
}

import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { counted, hex } from "../../format";
import { specialsClause } from "../../names";
import { ask } from "../../python/ask";
import type { Trace as TraceData } from "../../python/messages";
import { mergesInUse } from "../../state/encoding";
import { useQuery } from "../../state/query";
import { readyTokenizer } from "../../state/tokenizer";
import { work } from "../../state/work";
import { spelled, spoken } from "../../tokens/Chip";
import { inOrder } from "../../tokens/inOrder";
import { Button } from "../../ui/controls";
import { Answer, Busy, Empty } from "../../ui/notices";
import { Scroller } from "../../ui/Scroller";
import { MergeSlider, nameWithMerges, TextBox } from "../shared";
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

function Phases({ trace }: { trace: TraceData & { about: string } }) {
  const { characters, chunks, ids } = trace;
  const focus = useSignal<number | null>(null);
  const focused = focus.value === null ? undefined : chunks[focus.value];
  const bytes = characters.reduce((total, { utf8 }) => total + utf8.length, 0);
  const firings = chunks.reduce((total, chunk) => total + chunk.firings.length, 0);
  const isByMerging = chunks.some(({ symbols }) => symbols.length);
  const toggle = (index: number) => {
    focus.value = focus.value === index ? null : index;
  };
  return (
    <ol class="phases">
      <Phase
        title={`${counted(characters.length, "character")} → ${counted(bytes, "byte")}`}
        about="Each character has a code point, which UTF-8 spells with one to four bytes."
      >
        {inOrder(
          trace.characterOrder,
          characters.map(({ text, codePoint, utf8 }) => [
            <span class="character">
              <span class="glyph">{spelled(text)}</span>
              <small dir="ltr">U+{hex(codePoint, 4)}</small>
              <code dir="ltr">{utf8.map((byte) => hex(byte, 2)).join(" ")}</code>
            </span>,
          ]),
        )}
      </Phase>
      <Phase
        title={counted(chunks.length, "chunk")}
        about="The split cuts the text, and no merge crosses a cut. Choose a chunk to see it alone."
      >
        {inOrder(
          trace.chunkOrder,
          chunks.map((chunk, index) => [
            <Button
              class="chunk"
              aria-label={spoken(chunk.text)}
              aria-pressed={chunk === focused}
              onClick={() => toggle(index)}
            >
              <span>{spelled(chunk.text)}</span>
            </Button>,
          ]),
        )}
      </Phase>
      <Phase
        title={isByMerging ? counted(firings, "merge") : counted(ids.length, "token")}
        about={
          isByMerging
            ? "Within a chunk, the earliest-learned merge that fits fires, until none fits."
            : "The model turns each chunk into tokens."
        }
      >
        {(focused ? [focused] : chunks).map((chunk) => (
          <Ladder chunk={chunk} alphabet={trace.alphabet} />
        ))}
      </Phase>
      <Phase title={counted(ids.length, "id")} about={`All that a model sees. ${trace.about}.`}>
        <code data-testid="traced-ids">[{ids.join(", ")}]</code>
      </Phase>
    </ol>
  );
}

export function Trace() {
  const trace = useQuery((call) => {
    const args = { text: work.text.value, special: work.special.value, merges: mergesInUse.value };
    const by = readyTokenizer.value;
    if (!by) return undefined;
    const about = `${nameWithMerges(by, args.merges)}; ${specialsClause(args.special)}`;
    return ask("trace", { tokenizer: by.held, ...args }, call).then((reply) => ({
      ...reply,
      about,
    }));
  });
  return (
    <>
      <TextBox />
      <MergeSlider />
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

import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { counted, hex } from "../../format";
import { specialsClause } from "../../names";
import { MergeSlider, nameWithMerges, TextBox } from "../../parts/controls";
import { Busy, Empty, Reply } from "../../parts/notices";
import { ask } from "../../python/ask";
import type { ShownStage, ShownTrace } from "../../python/messages";
import { mergesInUse, startOfText } from "../../state/encoding";
import { useQuery } from "../../state/query";
import { readyTokenizer } from "../../state/tokenizer";
import { work } from "../../state/work";
import { Changes } from "../../tokens/Changes";
import { Chip, spelled, spoken } from "../../tokens/Chip";
import { inOrder } from "../../tokens/inOrder";
import { Button } from "../../ui/controls";
import { Scroller } from "../../ui/Scroller";
import { Ladder } from "./Ladder";
import { Lattice } from "./Lattice";

interface PhaseProps {
  title: string;
  about: string;
  part?: string;
  children: ComponentChildren;
}

const Phase = ({ title, about, part, children }: PhaseProps) => (
  <li data-part={part}>
    <h3>{title}</h3>
    <p class="hint">{about}</p>
    <Scroller label={title} class="flow">
      {children}
    </Scroller>
  </li>
);

const METHODS: Record<ShownTrace["method"], string> = {
  merges: "Within a chunk, the earliest-learned merge that fits fires, until none fits.",
  matches: "WordPiece takes the longest token that fits, and goes on with the rest of the word.",
  lattice:
    "Unigram scores every way to cut a chunk, and takes the highest sum. The last row of each " +
    "table has the best sum up to that character.",
  other: "The model turns each chunk into tokens.",
};

const Changed = ({ by: { description, changes } }: { by: ShownStage }) => (
  <>
    <p>
      {description}
      {changes.length ? ":" : ". The text stays as it was."}
    </p>
    {changes.length > 0 && <Changes of={changes} />}
  </>
);

function Phases({ trace }: { trace: ShownTrace & { about: string } }) {
  const { characters, chunks, ids } = trace;
  const focus = useSignal<number | null>(null);
  const focused = focus.value === null ? undefined : chunks[focus.value];
  const bytes = characters.reduce((total, { utf8 }) => total + utf8.length, 0);
  const firings = chunks.reduce((total, chunk) => total + chunk.firings.length, 0);
  const [before, after] = trace.template;
  const toggle = (index: number) => {
    focus.value = focus.value === index ? null : index;
  };
  return (
    <ol class="phases">
      <Phase
        title={`${counted(characters.length, "character")} → ${counted(bytes, "byte")}`}
        part="bytes"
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
      {trace.normalizers.length > 0 && (
        <Phase title="Normalizing" about="The text is changed before it is cut.">
          {trace.normalizers.map((stage) => (
            <Changed by={stage} />
          ))}
        </Phase>
      )}
      <Phase
        title={counted(chunks.length, "chunk")}
        part="chunks"
        about={`${trace.preTokenizers.join(". ") || "Nothing cuts the text"}. No token crosses a cut. Choose a chunk to see it alone.`}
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
        title={trace.method === "merges" ? counted(firings, "merge") : counted(ids.length, "token")}
        part="merging"
        about={METHODS[trace.method]}
      >
        {(focused ? [focused] : chunks).map((chunk) => [
          chunk.lattices.map((lattice) => <Lattice of={lattice} direction={chunk.direction} />),
          (!chunk.lattices.length || chunk.note) && (
            <Ladder chunk={chunk} alphabet={trace.alphabet} />
          ),
        ])}
      </Phase>
      <Phase
        title={counted(ids.length, "id")}
        part="ids"
        about={`All that a model sees. ${trace.about}.`}
      >
        <code data-testid="traced-ids">[{ids.join(", ")}]</code>
      </Phase>
      {before.length + after.length > 0 && (
        <Phase title="The template" about="The model expects these tokens around each text.">
          {before.map((token) => [<Chip of={token} />, " "])}…
          {after.map((token) => [" ", <Chip of={token} />])}
        </Phase>
      )}
      {trace.decoder && (
        <Phase title="Back to text" about="Decoding, compared with the text that you gave.">
          <Changed by={trace.decoder} />
        </Phase>
      )}
    </ol>
  );
}

export function Trace() {
  const trace = useQuery((call) => {
    const args = {
      text: startOfText.value,
      special: work.special.value,
      merges: mergesInUse.value,
    };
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
      <Reply to={trace} otherwise={<Busy />}>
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
      </Reply>
    </>
  );
}

// What to do with a result: improve it, look closer, or pass it on.
import { batch } from "@preact/signals";
import { extendWith } from "../../state/changing";
import { textFile } from "../../state/files";
import { linkTo } from "../../state/link";
import { isLocked, offeredViews } from "../../state/presentation";
import { keepAsEarlierWork } from "../../state/saving";
import { tokenizerName, tokenizerPreset } from "../../state/sources";
import { writeWork } from "../../state/work";
import { Copyable } from "../../ui/Copyable";
import { Button, onePress } from "../../ui/controls";
import { ENGLISH, type Found } from "./data";
import { picture } from "./picture";
import { headline, type Row } from "./rows";

interface Props {
  found: Found;
  row: Row;
}

export function Teach({ found: { language, translation, tokens }, row }: Props) {
  if (isLocked.value || !offeredViews.value.includes("extend")) return null;
  if (language.code === ENGLISH || !(row.key in tokens)) return null;
  const id = tokenizerPreset(row.key)?.kind?.includes("BPE") && row.cost.tokens ? row.key : "gpt2";
  const base = { kind: "preset", id } as const;
  const teach = () => {
    const files = [textFile(`${language.name}.txt`, translation.rest)];
    writeWork({ languageTokenizer: "" });
    extendWith(base, { kind: "files", files, exact: false, words: false, records: [] });
  };
  return (
    <div class="row">
      <Button class="primary" {...onePress(teach)}>
        Teach {tokenizerName(base)} this language
      </Button>
      <span class="hint">
        It learns from the rest of the declaration, and never sees this passage.
      </span>
    </div>
  );
}

export function ToCompare({ found: { english, translation, tokens }, row }: Props) {
  if (!offeredViews.value.includes("compare")) return null;
  const open = () =>
    batch(() => {
      keepAsEarlierWork();
      writeWork({
        view: "compare",
        text: english.passage,
        otherTexts: [{ kind: "text", text: translation.passage }],
        isParallel: true,
        ...(row.key in tokens && { rivals: [row.key] }),
      });
    });
  return (
    <Button class="link" onClick={open}>
      See the whole passage in Compare
    </Button>
  );
}

export function PassOn({ found, row, rows }: Props & { rows: Row[] }) {
  const { code, name } = found.language;
  const image = picture(found, rows, row).toDataURL();
  const isBuilt = row.key in found.tokens;
  const link = linkTo({ view: "languages", language: code, ...(isBuilt && { in: row.key }) });
  return (
    <div class="pass-on stack tight">
      <Copyable label="Link" text={link} rows={2} />
      {!isBuilt && <p class="hint">To put your own tokenizer into a link, use Share.</p>}
      <img src={image} alt={headline(name, row)} />
      <a href={image} download={`tokens-${code}.png`}>
        Download the picture
      </a>
    </div>
  );
}

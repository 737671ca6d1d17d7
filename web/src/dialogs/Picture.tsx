import { useSignal } from "@preact/signals";
import { whole } from "../format";
import { Reply } from "../parts/notices";
import { ask } from "../python/ask";
import { PICTURE_TOKENS } from "../python/declared";
import { encoding } from "../state/encoding";
import { textFile } from "../state/files";
import { useQuery } from "../state/query";
import { Copyable } from "../ui/Copyable";
import { Button, bound, Segmented } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import { Scroller } from "../ui/Scroller";
import { saveFile } from "../ui/saveFile";

// Opened from disk, HTML without a byte order mark may be taken for Windows-1252.
const save = (kind: string, markup: string) =>
  saveFile(textFile(`tokens.${kind}`, kind === "html" ? `\ufeff${markup}` : markup));

export function Picture() {
  const kind = useSignal<"svg" | "html">("svg");
  const pictures = useQuery((call) => {
    const shown = encoding.value.value;
    if (!shown?.isFinal) return undefined;
    const args = { tokenizer: shown.by.held, ids: [...shown.ids.slice(0, PICTURE_TOKENS)] };
    return ask("pictures", args, call);
  });
  const isCut = (encoding.value.value?.ids.length ?? 0) > PICTURE_TOKENS;
  return (
    <Dialog title="Copy the tokens for slides" wide>
      {isCut && <p class="note">Only the first {whole(PICTURE_TOKENS)} tokens are in it.</p>}
      <Reply to={pictures}>
        {(markup) => (
          <>
            <Scroller label="Preview" class="pane picture">
              <img
                alt="The highlighted tokens"
                src={`data:image/svg+xml,${encodeURIComponent(markup.svg)}`}
              />
            </Scroller>
            <div class="row spread">
              <Segmented label="Format" options={{ svg: "SVG", html: "HTML" }} {...bound(kind)} />
              <Button icon="download" onClick={() => save(kind.value, markup[kind.value])}>
                tokens.{kind.value}
              </Button>
            </div>
            <Copyable label="Markup" text={markup[kind.value]} rows={4} />
          </>
        )}
      </Reply>
    </Dialog>
  );
}

import { useComputed, useSignal } from "@preact/signals";
import { size } from "../format";
import { MergesChoice, useTaken } from "../parts/MergesChoice";
import { Busy, Notes, Reply } from "../parts/notices";
import { ask } from "../python/ask";
import type { NamedBytes } from "../python/messages";
import { isFramed, site, siteAddress } from "../site";
import { useQuery } from "../state/query";
import { tokenizer } from "../state/tokenizer";
import { Copyable } from "../ui/Copyable";
import { Button, into } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import { Folded } from "../ui/Folded";
import { saveFile } from "../ui/saveFile";

// A text box that holds much more makes the page stall.
const QUICKLY_SHOWN_BYTES = 500_000;

const AsText = ({ name, data }: NamedBytes) => (
  <Copyable label={name} text={new TextDecoder().decode(data)} rows={4} />
);

export function Download() {
  const format = useSignal("bpe");
  const { part, taken } = useTaken();
  const ready = useComputed(() => (taken.busy.value ? undefined : taken.value.value));
  const formats = useQuery(
    (call) => ready.value && ask("list_formats", { tokenizer: ready.value.held }, call),
  );
  const exported = useQuery(
    (call) =>
      ready.value && ask("export", { tokenizer: ready.value.held, format: format.value }, call),
  );
  return (
    <Dialog title={`Download ${(ready.value ?? tokenizer.value).name}`} wide>
      <MergesChoice of={part} />
      {!ready.value && <Reply to={taken}>{() => <Busy />}</Reply>}
      <div class="columns">
        <Reply to={formats}>
          {(reply) => (
            <div class="stack tight">
              <fieldset class="formats" aria-label="Format">
                {reply
                  .filter(({ refusal }) => !refusal)
                  .map(({ name, title }) => (
                    <label key={name} class="check">
                      <input
                        type="radio"
                        name="format"
                        value={name}
                        checked={name === format.value}
                        onChange={() => into(format)(name)}
                      />
                      {title}
                    </label>
                  ))}
              </fieldset>
              <details class="hint">
                <summary>Why not the other formats?</summary>
                {reply.map(({ name, refusal }) => refusal && <p key={name}>{refusal}</p>)}
              </details>
            </div>
          )}
        </Reply>
        <Reply to={exported}>
          {({ files, archive, snippet, notes }) => (
            <>
              <div class="row">
                {(archive ? [archive, ...files] : files).map((file, index) => (
                  <Button
                    key={file.name}
                    class={index ? "" : "primary"}
                    icon="download"
                    disabled={exported.busy.value}
                    onClick={() => saveFile(file)}
                  >
                    {file.name} · {size(file.data.length)}
                  </Button>
                ))}
              </div>
              <Notes notes={notes} />
              <Copyable
                label="Use it in Python"
                text={snippet}
                rows={Math.min(snippet.split("\n").length + 1, 14)}
              />
              {snippet.includes("import bpe") && (
                <Copyable
                  label="Install the code that ran here"
                  text={`pip install "${siteAddress(site.wheel)}"`}
                />
              )}
              <Folded
                key={files[0].name}
                summary="Downloads blocked? Copy the file as text"
                isOpenAtFirst={
                  isFramed && files.every(({ data }) => data.length < QUICKLY_SHOWN_BYTES)
                }
              >
                {files.map((file) => (
                  <AsText key={file.name} {...file} />
                ))}
              </Folded>
            </>
          )}
        </Reply>
      </div>
    </Dialog>
  );
}

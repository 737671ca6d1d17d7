// What the owner of a model takes home.
import { useSignal } from "@preact/signals";
import { Notes, ProblemAt, Reply } from "../../parts/notices";
import { ask } from "../../python/ask";
import type { NamedBytes } from "../../python/messages";
import { attempt } from "../../state/activity";
import { loadTokenizer, type Tokenizer } from "../../state/loading";
import { useQuery } from "../../state/query";
import { originOf, tokenizerName } from "../../state/sources";
import { Copyable } from "../../ui/Copyable";
import { Button } from "../../ui/controls";
import { saveFile } from "../../ui/saveFile";

export function HandOver({ of: { held, source } }: { of: Tokenizer }) {
  const origin = originOf(source);
  const script = useQuery((call) => ask("resizing_script", {}, call));
  const isSaving = useSignal(false);
  const save = (make: () => Promise<NamedBytes | null>) => ({
    icon: "download" as const,
    disabled: isSaving.value,
    onClick: async () => {
      isSaving.value = true;
      await attempt("hand-over", async () => {
        const file = await make();
        if (file) saveFile(file);
      });
      isSaving.value = false;
    },
  });
  const notes = useSignal<string[]>([]);
  const folder = async () => {
    const exported = await ask("export", { tokenizer: held, format: "huggingface" });
    notes.value = exported.notes;
    return exported.archive;
  };
  const idMap = async () =>
    ask("id_map_file", { tokenizers: [(await loadTokenizer(origin, {})).held, held] });
  return (
    <section class="stack tight">
      <h3>Hand it to a model</h3>
      <p>
        Unzip the folder, and <code>AutoTokenizer.from_pretrained</code> loads it with the same ids.
        The map of ids says which ids of <bdi>{tokenizerName(origin)}</bdi> spell each token, and
        where each of them went.
      </p>
      <div class="row">
        <Button class="primary" {...save(folder)}>
          Download the folder
        </Button>
        <Button {...save(idMap)}>Download the map of ids</Button>
        {isSaving.value && <progress aria-label="Writing the file" />}
      </div>
      <Notes notes={notes.value} />
      <ProblemAt place="hand-over" />
      <details>
        <summary>Resize the model's embeddings</summary>
        <p class="hint">The new rows are only a start, so train the model further afterwards.</p>
        <Reply to={script}>
          {(text) => <Copyable label="resize_embeddings.py" text={text} rows={14} />}
        </Reply>
      </details>
    </section>
  );
}

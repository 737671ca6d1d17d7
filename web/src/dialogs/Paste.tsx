import { useSignal } from "@preact/signals";
import { ProblemAt } from "../parts/notices";
import { textFile } from "../state/files";
import { openTokenizer } from "../state/switching";
import { Button, bound, TextField } from "../ui/controls";
import { Dialog, opens } from "../ui/Dialog";

const NAME = "Pasted tokenizer";

export function Paste() {
  const text = useSignal("");
  const open = async () => {
    const files = [textFile(NAME, text.value)];
    if (await openTokenizer({ kind: "files", name: NAME, files }, { place: "paste", isNew: true }))
      opens(null)();
  };
  return (
    <Dialog title="Paste a tokenizer">
      <TextField
        label="The whole text of a tokenizer file, in any format"
        rows={8}
        {...bound(text)}
      />
      <ProblemAt place="paste" />
      <div class="row">
        <Button class="primary" onClick={open}>
          Open
        </Button>
      </div>
    </Dialog>
  );
}

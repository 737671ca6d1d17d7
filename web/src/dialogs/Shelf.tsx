import { useSignal } from "@preact/signals";
import { attempt } from "../state/activity";
import type { FileSource } from "../state/schema";
import { keepOnShelf, removeFromShelf, shelf } from "../state/shelf";
import { openTokenizer, tokenizer } from "../state/tokenizer";
import { ConfirmButton } from "../ui/ConfirmButton";
import { Button, into, TextField } from "../ui/controls";
import { Dialog, opens } from "../ui/Dialog";
import { Empty, ProblemAt } from "../ui/notices";

async function use(source: FileSource): Promise<void> {
  if (await openTokenizer(source, "shelf")) opens(null)();
}

export function Shelf() {
  const name = useSignal(tokenizer.peek().name);
  const keep = () => attempt("shelf", () => keepOnShelf(name.value));
  return (
    <Dialog title="Your shelf">
      <div class="row toolbar">
        <TextField
          label="Keep this tokenizer as"
          value={name.value}
          onInput={into(name)}
          onEnter={keep}
        />
        <Button class="primary" onClick={keep}>
          Keep
        </Button>
      </div>
      <ProblemAt place="shelf" />
      {shelf.value.length ? (
        <ul class="shelf">
          {shelf.value.map(({ name: item, source }) => (
            <li key={item} class="row">
              <b class="grow">{item}</b>
              <Button class="small" onClick={() => use(source)}>
                Use
              </Button>
              <ConfirmButton
                class="small"
                question="Remove for good?"
                onConfirm={() => removeFromShelf(item)}
              >
                Remove
              </ConfirmButton>
            </li>
          ))}
        </ul>
      ) : (
        <Empty>Tokenizers that you keep stay in this browser, to use and to compare.</Empty>
      )}
    </Dialog>
  );
}

import { type Signal, useSignal } from "@preact/signals";
import { Reply } from "../../parts/notices";
import { digestOf } from "../../state/corpus";
import { textFile } from "../../state/files";
import type { LeftOut as Item } from "../../state/linkContents";
import { useQuery } from "../../state/query";
import type { CorpusAtAddress } from "../../state/sources";
import { Button, bound, TextField } from "../../ui/controls";
import { opens } from "../../ui/Dialog";
import { saveFile } from "../../ui/saveFile";

type Addresses = Signal<Record<string, string>>;

/** Reads the address as a student's page will. */
function AddressCheck({ of: { digest, ...corpus } }: { of: CorpusAtAddress }) {
  const found = useQuery(() => digestOf(corpus));
  return (
    <Reply to={found}>
      {(there) => (
        <b role="status">
          {there === digest
            ? "The file there is your corpus. The link now names it."
            : "The file there differs from your corpus, so students would get other merges. " +
              "Put the same file there."}
        </b>
      )}
    </Reply>
  );
}

function LargeCorpus({ of, addresses }: { of: NonNullable<Item["corpus"]>; addresses: Addresses }) {
  const { own, reference } = of;
  const { name, url, digest = "" } = reference;
  const typed = useSignal(url);
  const tries = useSignal(0);
  const use = () => {
    addresses.value = { ...addresses.value, [digest]: typed.value };
    tries.value += 1;
  };
  return (
    <div class="note stack tight">
      <p>
        <b>The corpus “{name}” is too large for a link.</b> Put it on your course's site
        {own.kind === "files" && own.files.length > 1 && " as one zip file"}, and give its address
        here. Or send the file along with the link.{" "}
        {"text" in own && (
          <Button class="link" onClick={() => saveFile(textFile("corpus.txt", own.text))}>
            Download the corpus
          </Button>
        )}
      </p>
      <div class="row toolbar">
        <TextField
          label="The address of the corpus"
          placeholder="https://example.edu/corpus.txt"
          {...bound(typed)}
          onEnter={use}
        />
        <Button onClick={use}>Use this address</Button>
      </div>
      {url && url === typed.value.trim() && <AddressCheck key={tries.value} of={reference} />}
    </div>
  );
}

/** Something that did not fit in a link, and how to pass it on all the same. */
export function LeftOut({ of, addresses }: { of: Item; addresses: Addresses }) {
  if (of.corpus) return <LargeCorpus of={of.corpus} addresses={addresses} />;
  return of.kind === "tokenizer" ? (
    <p class="note">
      <b>The tokenizer is too large for a link,</b> so this one has the default.{" "}
      <Button class="link" onClick={opens("download")}>
        Download the file
      </Button>{" "}
      and send it along, or put it on your course's site and add{" "}
      <code>&amp;tokenizer=https://…/tokenizer.json</code> to the link.
    </p>
  ) : (
    <p class="note">
      <b>{of.name} did not fit in the link.</b> Send that along separately.
    </p>
  );
}

import { useSignal } from "@preact/signals";
import { counted, size } from "../format";
import { Empty, ProblemAt } from "../parts/notices";
import { Downloads, HubProgress } from "../parts/StateNotices";
import { site } from "../site";
import { HUB_HOST, type TokenizerSource } from "../state/sources";
import { openingName, openTokenizer } from "../state/switching";
import { Button, bound, onePress, SiteLink, TextField } from "../ui/controls";
import { Dialog, opens } from "../ui/Dialog";
import { KeptList, KeptRow } from "../ui/Kept";

type Entry = (typeof site.tokenizers)[number];

const familyOf = ({ family, course }: Entry) => family ?? (course ? "Your course" : "Trained here");

const plain = (text: string) => text.toLowerCase().replaceAll("-", "");

function matches(entry: Entry, query: string): boolean {
  const text = plain([entry.id, entry.name, familyOf(entry), entry.kind].join(" "));
  return plain(query)
    .split(/\s+/)
    .every((word) => text.includes(word));
}

async function use(source: TokenizerSource): Promise<void> {
  if (await openTokenizer(source, { place: "catalogue" })) opens(null)();
}

function Row({ of: { id, name, kind, vocabSize, bytes, licence } }: { of: Entry }) {
  const facts = [
    kind,
    vocabSize && counted(vocabSize, "token"),
    size(bytes).replace(" ", "\u00a0"),
    licence,
  ];
  return (
    <KeptRow name={name} hints={[facts.filter(Boolean).join(" · ")]}>
      <Button
        class="small"
        aria-label={`Use ${name}`}
        {...onePress(() => use({ kind: "preset", id }))}
      >
        {openingName.value === name ? "Loading…" : "Use"}
      </Button>
    </KeptRow>
  );
}

export function Catalogue() {
  const query = useSignal("");
  const typed = query.value.trim();
  const found = site.tokenizers.filter((entry) => matches(entry, typed));
  const isHubName = /\/|^hf:/.test(typed);
  const rowsOf = (family: string) =>
    found.filter((one) => familyOf(one) === family).map((one) => <Row key={one.id} of={one} />);
  const askHub = () => use({ kind: "hub", model: typed });
  const enter = () => {
    if (isHubName) askHub();
    else if (found.length === 1) use({ kind: "preset", id: found[0].id });
  };
  return (
    <Dialog title="Find a model’s tokenizer">
      <TextField
        label="Search, or give any model’s hub name or link"
        placeholder="bert, or google/flan-t5-small"
        inputMode="search"
        {...bound(query)}
        onEnter={enter}
      />
      {isHubName && (
        <div class="row spread">
          <p class="hint grow">
            Your browser will ask <b>{HUB_HOST}</b> for this model’s tokenizer files. It sends none
            of your work.
          </p>
          <Button class="primary" {...onePress(askHub)}>
            Open from {HUB_HOST}
          </Button>
        </div>
      )}
      <HubProgress />
      <Downloads />
      <ProblemAt place="catalogue" />
      {!found.length && !isHubName && (
        <Empty>No model here matches. For any other, give its hub name as OWNER/NAME.</Empty>
      )}
      {[...new Set(found.map(familyOf))].map((family) => (
        <KeptList key={family} title={family} rows={rowsOf(family)} />
      ))}
      <p class="hint">
        Each is downloaded only when you choose it.{" "}
        <SiteLink to="credits.html">Their licences</SiteLink>
      </p>
    </Dialog>
  );
}

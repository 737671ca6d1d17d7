import { type Signal, useSignal } from "@preact/signals";
import { counted, whole } from "../../format";
import { Alert, Busy, Empty, Failed } from "../../parts/notices";
import type { PassageCost } from "../../python/messages";
import { choices, currentChoice } from "../../state/choices";
import { loadTokenizer } from "../../state/loading";
import { useQuery } from "../../state/query";
import { MOBY_DICK } from "../../state/sources";
import { readyTokenizer, tokenizerLoading } from "../../state/tokenizer";
import { work } from "../../state/work";
import { TokenPane } from "../../tokens/TokenPane";
import { Button, into } from "../../ui/controls";
import { Folded } from "../../ui/Folded";
import { type Found, find } from "./data";
import { Finder, OwnName } from "./Finder";
import { PassOn, Teach, ToCompare } from "./Onward";
import {
  catalogueRows,
  counts,
  headline,
  inOrder,
  ownRow,
  premiumOf,
  type Row,
  written,
} from "./rows";
import { Standing, standing } from "./Standing";

/** The key of the tokenizer in use, if the user has chosen one. The page's first is no choice. */
function keyInUse(): string {
  const source = readyTokenizer.value?.source;
  const key = source?.kind === "preset" ? source.id : (currentChoice.value?.key ?? "in use");
  return key === MOBY_DICK.id ? "" : key;
}

function Bars({ rows, shown }: { rows: Row[]; shown: Row }) {
  const most = Math.max(1, ...rows.map((row) => premiumOf(row) ?? 0));
  return (
    <fieldset class="premiums" data-part="chart">
      <legend>Tokens for each token of English</legend>
      {rows.map((row) => (
        <Button
          key={row.key}
          aria-pressed={row === shown}
          title={row.cost.tokens ? `${whole(row.cost.tokens)} tokens` : undefined}
          onClick={() => into(work.languageTokenizer)(row.key)}
        >
          <span>{row.name}</span>{" "}
          <span class={premiumOf(row) ? "track" : "track lost"}>
            <i style={{ width: `${(70 * (premiumOf(row) ?? 0)) / most}%` }} />
            {written(row)}
          </span>
          {row.note && <span class="hint"> {row.note}</span>}
        </Button>
      ))}
    </fieldset>
  );
}

const Sample = ({ name, of: { sample, tokens, loss } }: { name: string; of: PassageCost }) => (
  <figure class="chart" data-testid="sample" data-value={sample.ids.length}>
    <figcaption>
      Article 3 in {name}: {counted(sample.ids.length, "token")}
      {!tokens && <span class="lost">, but the passage is {loss}</span>}
    </figcaption>
    <TokenPane label={`Tokens in ${name}`} of={sample} />
  </figure>
);

function AddOwn({ rows, added }: { rows: Row[]; added: Signal<string[]> }) {
  const others = choices.value.filter(({ key }) => !rows.some((row) => row.key === key));
  const add = (key: string) => {
    added.value = [...added.peek(), key];
    work.languageTokenizer.value = key;
  };
  if (!others.length) return null;
  return (
    <select
      class="more-rivals"
      aria-label="Add one of your own tokenizers"
      value=""
      onChange={({ currentTarget }) => add(currentTarget.value)}
    >
      <option value="">Add one of your own…</option>
      {others.map(({ key, name }) => (
        <option key={key} value={key}>
          {name}
        </option>
      ))}
    </select>
  );
}

/** What the build could not measure: the tokenizer in use, and those that the user `added`. */
function useOwnRows(found: { value: Found | undefined }, added: Signal<string[]>) {
  return useQuery((call) => {
    const [now, inUse, key] = [found.value, readyTokenizer.value, keyInUse()];
    if (!now) return undefined;
    const rows = choices.value
      .filter((choice) => choice.key !== key && added.value.includes(choice.key))
      .map(async (own) => ownRow(own.key, await loadTokenizer(own.source, call), now, call));
    if (inUse && key && !(key in now.tokens)) rows.push(ownRow(key, inUse, now, call));
    return rows.length ? Promise.all(rows).then((own) => ({ own, of: now.language })) : undefined;
  });
}

export function Languages() {
  const finding = useQuery(() =>
    find(work.language.value).then((found) => {
      // So that a link names it, whatever the language of its reader's browser.
      if (!work.language.peek()) work.language.value = found.language.code;
      return found;
    }),
  );
  const added = useSignal<string[]>([]);
  const measuring = useOwnRows(finding.value, added);
  const found = finding.value.value;
  if (finding.error.value) return <Failed query={finding} />;
  if (!found) return <Empty>Loading the languages…</Empty>;

  const { language, missing } = found;
  const measured = measuring.value.value;
  const rows = inOrder([
    ...catalogueRows(found),
    ...(measured?.of === language ? measured.own : []),
  ]);
  const wanted = [work.languageTokenizer.value, keyInUse(), "gpt2"];
  const [shown] = [...wanted.flatMap((key) => rows.filter((row) => row.key === key)), ...rows];
  return (
    <>
      <Finder languages={found.languages} />
      {missing && (
        <Alert>There is no translation “{missing}” here. Find the language by its name.</Alert>
      )}
      <div class="answer stack" aria-busy={finding.busy.value}>
        <div class="stack tight" data-testid="language-cost">
          <p class="headline">
            <OwnName of={language} /> {headline(language.name, shown)}
          </p>
          <p>
            {counts(shown)} {standing(found, shown)} {shown.note && `Note: ${shown.note}.`}
          </p>
          <Teach found={found} row={shown} />
        </div>
        <div class="columns">
          <div class="stack tight">
            <Bars rows={rows} shown={shown} />
            {rows.some((row) => !premiumOf(row)) && (
              <p class="hint">
                Lost text was dropped or became unknown. Changed text has other letters, such as e
                for é. Neither has a bar, because it is not cheap.
              </p>
            )}
            {(measuring.busy.value || tokenizerLoading.busy.value) && <Busy />}
            {measuring.error.value && <Failed query={measuring} />}
            <AddOwn rows={rows} added={added} />
          </div>
          <div class="stack">
            <div class="samples stack tight" data-part="tokens">
              <Sample name={language.name} of={shown.cost} />
              <Sample name="English" of={shown.english} />
              <ToCompare found={found} row={shown} />
            </div>
            <Standing found={found} row={shown} />
          </div>
        </div>
        <Folded summary="Pass it on, as a link or a picture">
          <PassOn found={found} row={shown} rows={rows} />
        </Folded>
        <p class="hint">
          The passage is articles 1 to 10 of the Universal Declaration of Human Rights. It shows
          large differences well, because every translation says about the same. But it is one
          formal text: chat or news will differ, some translators use more words than others, and a
          model's tokenizer may have been trained on it. Few tokens also do not prove that a model
          knows a language.
        </p>
      </div>
    </>
  );
}

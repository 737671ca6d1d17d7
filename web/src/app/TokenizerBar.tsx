import { useSignal } from "@preact/signals";
import { counted } from "../format";
import { Alert, Notes, ProblemAt } from "../parts/notices";
import { HubProgress } from "../parts/StateNotices";
import { ask } from "../python/ask";
import { SPLIT_NAMES } from "../python/declared";
import { isFramed, site } from "../site";
import { attempt, problem } from "../state/activity";
import { choices, chosenKey, currentChoice } from "../state/choices";
import { mergesInUse } from "../state/encoding";
import { isEmbed, isLocked } from "../state/presentation";
import { tokenizerName } from "../state/sources";
import { openingName, openTokenizer, openTokenizerFiles, readWithSplit } from "../state/switching";
import { readyTokenizer, tokenizer, tokenizerLoading, wantedTokenizer } from "../state/tokenizer";
import { work } from "../state/work";
import { Button, FileButton, onePress, Select } from "../ui/controls";
import { openDialog, opens } from "../ui/Dialog";
import { useDrop } from "../ui/drop";
import { Menu } from "../ui/Menu";
import { saveFile } from "../ui/saveFile";

const [PASTE, SEARCH] = ["paste:", "search:"];
const REAL_MODEL = "gpt2";

/** What the menu says when none of its entries is in use. */
function unlistedName(): string {
  if (openingName.value) return `Loading ${openingName.value}…`;
  if (readyTokenizer.value) return readyTokenizer.value.name;
  const name = tokenizerName(wantedTokenizer.value);
  return tokenizerLoading.error.value ? `${name} (not loaded)` : `Loading ${name}…`;
}

function Picker() {
  const all = choices.value;
  const shown = chosenKey.value;
  const pick = (menu: HTMLSelectElement) => {
    const choice = all.find(({ key }) => key === menu.value);
    if (choice) openTokenizer(choice.source);
    else {
      const dialog = menu.value === PASTE ? "paste" : "catalogue";
      menu.value = shown;
      opens(dialog)();
    }
  };
  return (
    <label class="picker" data-part="tokenizer">
      <span>Tokenizer</span>
      <select value={shown} disabled={isLocked.value} onChange={(e) => pick(e.currentTarget)}>
        {!shown && <option value="">{unlistedName()}</option>}
        <option value={SEARCH}>Search all models…</option>
        {[...new Set(all.map(({ group }) => group))].map((label) => (
          <optgroup key={label} label={label}>
            {all
              .filter(({ group }) => group === label)
              .map(({ key, name }) => (
                <option key={key} value={key}>
                  {name}
                </option>
              ))}
          </optgroup>
        ))}
        <option value={PASTE}>Paste a tokenizer…</option>
      </select>
    </label>
  );
}

/** A real model is one press away, and so is the way back. */
function OtherModel() {
  const key = currentChoice.value?.key === REAL_MODEL ? site.tokenizers[0].id : REAL_MODEL;
  const other = choices.value.find((choice) => choice.key === key);
  // The author of an embed or a lesson has already chosen where to start.
  if (!other || isLocked.value || isEmbed.value || work.lesson.value !== null) return null;
  return (
    <Button class="other-model" {...onePress(() => openTokenizer(other.source))}>
      Try {other.name.split(" ")[0]}
    </Button>
  );
}

function More() {
  const split = readyTokenizer.value?.info.split;
  return (
    <Menu label="More for this tokenizer">
      {!isLocked.value && (
        <>
          <FileButton testId="tokenizer-file" onFiles={openTokenizerFiles}>
            Open a tokenizer file
          </FileButton>
          <Button icon="shelf" onClick={opens("shelf")}>
            Keep on your shelf
          </Button>
        </>
      )}
      <Button icon="download" disabled={!split} onClick={opens("download")}>
        Other formats
      </Button>
      {split && (
        <p class="hint" data-testid="split">
          {split === "none"
            ? "It does not split a text into chunks first."
            : `It first cuts a text into words and signs. The rule for that is named “${split}”.`}
        </p>
      )}
    </Menu>
  );
}

function Facts() {
  const { info, source } = tokenizer.value;
  const asksSplit = info.asksSplit && !isLocked.value;
  return (
    <>
      <p class="hint facts">
        {info.abilities.includes("merges")
          ? `Built from ${counted(info.mergeCount, "merge")}`
          : `Knows ${counted(info.vocabSize, "token")}`}
      </p>
      <Notes notes={info.notes} />
      {asksSplit && (
        <div class="row inline-fields">
          <Select
            label="This file stores no split. Read it with"
            value={info.split}
            options={SPLIT_NAMES}
            onChange={(split) => readWithSplit(source, split)}
          />
        </div>
      )}
    </>
  );
}

function NotReady() {
  const [error, progress] = [tokenizerLoading.error.value, tokenizerLoading.progress.value];
  if (!error || tokenizerLoading.busy.value) {
    return progress ? (
      <p
        class="hint facts"
        role="status"
      >{`${progress.stage}: ${Math.round(progress.fraction * 100)}%`}</p>
    ) : null;
  }
  return (
    <Alert isLatest={!problem.value}>
      {error}{" "}
      <Button class="small" onClick={tokenizerLoading.retry}>
        Try again
      </Button>
    </Alert>
  );
}

export function TokenizerBar() {
  const hasDownloaded = useSignal(false);
  const isSaving = useSignal(false);
  const drop = useDrop(openTokenizerFiles);
  const download = async () => {
    // The dialog offers both the whole tokenizer and the part that the slider keeps.
    if (mergesInUse.peek() !== null) return opens("download")();
    isSaving.value = true;
    await attempt("tokenizer", async () => {
      const { files } = await ask("export", { tokenizer: tokenizer.peek().held, format: "bpe" });
      files.forEach(saveFile);
      hasDownloaded.value = true;
    });
    isSaving.value = false;
  };
  const isAwaited = !readyTokenizer.value;
  const isOpening = openingName.value || tokenizerLoading.busy.value;
  return (
    <section class="tokenizer-bar row" aria-label="Tokenizer in use" {...(!isLocked.value && drop)}>
      <Picker />
      <OtherModel />
      {(isOpening || isSaving.value) && (
        <progress class="thin" aria-label={`${isOpening ? "Opening" : "Saving"} the tokenizer`} />
      )}
      <div class="actions">
        <Button icon="download" data-testid="download" disabled={isAwaited} onClick={download}>
          <span class="roomy">Download</span>
        </Button>
        <More />
      </div>
      {isAwaited ? <NotReady /> : <Facts />}
      {openDialog.value !== "catalogue" && <HubProgress />}
      {isFramed && hasDownloaded.value && (
        <p class="note">
          No file? This site may block downloads.{" "}
          <Button class="link" onClick={opens("download")}>
            Copy it as text
          </Button>
        </p>
      )}
      <ProblemAt place="tokenizer" />
    </section>
  );
}

import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { size } from "../format";
import { announceBuild, installPrompt, kept } from "../offline/registration";
import * as store from "../offline/store";
import { Alert, Failed } from "../parts/notices";
import { Downloads } from "../parts/StateNotices";
import { PAGE_CORPUS_BYTES } from "../python/declared";
import { site } from "../site";
import { messageOf } from "../state/activity";
import { describeUrl, downloadCopy } from "../state/files";
import { filesWithoutCopy } from "../state/lessons/library";
import { isReadyOffline, missingLessonFiles } from "../state/offline";
import { Button, SiteLink } from "../ui/controls";
import { Dialog } from "../ui/Dialog";

// These outlast the dialog, so a download goes on while it is closed.
const files = signal<{ all: store.BuiltFile[]; missing: store.BuiltFile[] }>();
const download = signal<{ stopper: AbortController; bytes: number }>();
const failure = signal("");

const REPLACED = "The site has a newer version. Reload the page, then download again.";

const totalOf = (some: store.BuiltFile[]) => some.reduce((sum, file) => sum + file.bytes, 0);

async function look(): Promise<void> {
  const stored = await store.read<store.Listing>(store.listingKey(site.build));
  const listing = stored ?? (await store.fetchListing());
  if (listing.build !== site.build) throw new store.WrongFile("offline.json");
  files.value = { all: listing.files, missing: await store.missingFrom(listing.files) };
}

async function explain(error: Error): Promise<void> {
  if (error.name === "AbortError") return;
  if (error.name === "QuotaExceededError") {
    failure.value = "This browser has no room for all of it. Free some space, then try again.";
  } else if (error instanceof store.WrongFile) {
    const onServer = await store.fetchListing().catch(() => site);
    failure.value =
      onServer.build !== site.build
        ? REPLACED
        : `The site's file ${error.message} is missing or damaged, so it was not kept. ` +
          "Try again later; if that does not help, the site needs uploading again.";
  } else {
    failure.value =
      "The download failed. Check the connection and try again. What arrived is kept.";
  }
}

const isOnHub = (name: string) => name.startsWith("hf:");

async function downloadLessonFiles(): Promise<void> {
  failure.value = "";
  try {
    const wanted = (await filesWithoutCopy()).filter((name) => !isOnHub(name));
    const results = await Promise.allSettled(
      wanted.map((url) => downloadCopy(url, PAGE_CORPUS_BYTES)),
    );
    for (const result of results) if ("reason" in result) throw result.reason;
  } catch (error) {
    failure.value = messageOf(error);
  }
  missingLessonFiles.retry();
}

function LessonFiles({ missing }: { missing: string[] }) {
  return (
    <>
      <ul>
        {missing.map((name) => (
          <li key={name}>
            {isOnHub(name) ? `${name}, which always needs a network` : describeUrl(name)}
          </li>
        ))}
      </ul>
      {!missing.every(isOnHub) && !download.value && (
        <div class="row">
          <Button class="primary" icon="download" onClick={downloadLessonFiles}>
            Download the lessons' files
          </Button>
        </div>
      )}
    </>
  );
}

async function downloadRest(): Promise<void> {
  const stopper = new AbortController();
  let bytes = 0;
  failure.value = "";
  download.value = { stopper, bytes };
  // Asks the browser not to delete the files when it runs short of space.
  navigator.storage?.persist?.();
  const get = async (file: store.BuiltFile) => {
    const response = await store.download(file, stopper.signal);
    bytes += file.bytes;
    download.value = { stopper, bytes };
    return response;
  };
  await store.keep(files.peek()?.missing ?? [], get).catch(explain);
  await announceBuild();
  await look().catch(explain);
  if (!stopper.signal.aborted && kept.peek() === "everything") await downloadLessonFiles();
  // Another tab has already saved a newer build, which is the one that opens offline.
  if (kept.peek() === "nothing" && files.peek()?.missing.length === 0) failure.value = REPLACED;
  download.value = undefined;
}

async function removeRest(): Promise<void> {
  const all = files.peek()?.all ?? [];
  const essential = new Set(all.filter((file) => file.essential).map(store.keyOf));
  const cache = await store.openCache();
  for (const key of all.map(store.keyOf)) if (!essential.has(key)) await cache.delete(key);
  await announceBuild();
  await look();
}

function Rest() {
  if (!files.value) return null;
  const [missing, running] = [totalOf(files.value.missing), download.value];
  if (running) {
    return (
      <div class="row">
        <progress class="grow" aria-label="Download" max={missing} value={running.bytes} />
        <span>
          {(running.bytes / 1e6).toFixed(1)} of {size(missing)}
        </span>
        <Button onClick={() => running.stopper.abort()}>Stop</Button>
      </div>
    );
  }
  if (!missing && kept.value === "everything") {
    return (
      <div class="row spread">
        <span>It takes {size(totalOf(files.value.all))} on this device.</span>
        <Button onClick={() => removeRest().catch(explain)}>Remove the download</Button>
      </div>
    );
  }
  return (
    <>
      <p>The rest is every tokenizer, corpus and lesson, the lab and the manual's pictures.</p>
      <div class="row">
        <Button class="primary" icon="download" onClick={downloadRest}>
          Download the rest ({size(missing)})
        </Button>
      </div>
    </>
  );
}

const STATES = {
  waiting: "The page is being saved on this device…",
  nothing: "This version of the page is not yet saved on this device.",
  essentials: "The page already opens, trains and encodes without a network.",
  everything: "Ready. The whole playground works without a network.",
  lacking: "The page works without a network, but lessons need files that are not yet here:",
  refused:
    "This browser does not let the page keep its files here, so the page needs a network. " +
    "Open it in an ordinary tab of its own, at an https address.",
};

export function Offline() {
  const missing = missingLessonFiles.value.value ?? [];
  const withLessons = isReadyOffline.value ? "everything" : missing.length ? "lacking" : "waiting";
  const state = kept.value === "everything" ? withLessons : (kept.value ?? "waiting");
  useEffect(() => {
    if (state === "refused" || download.peek()) return;
    failure.value = "";
    look().catch(explain);
  }, [kept.value]);
  const install = () => {
    installPrompt.value?.prompt();
    installPrompt.value = undefined;
  };
  return (
    <Dialog title="Use offline">
      <p role="status" data-testid="offline-state" data-value={state}>
        <b>{STATES[state]}</b>
      </p>
      {state === "lacking" && <LessonFiles missing={missing} />}
      <Downloads />
      {missingLessonFiles.error.value && <Failed query={missingLessonFiles} />}
      {state !== "refused" && <Rest />}
      {state !== "refused" && failure.value && <Alert>{failure.value}</Alert>}
      <div class="row spread">
        <SiteLink to="manual/offline.html">How it works</SiteLink>
        {installPrompt.value && <Button onClick={install}>Install as an app</Button>}
      </div>
    </Dialog>
  );
}

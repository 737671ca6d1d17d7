import { DIALOGS } from "../dialogs";
import { phase } from "../python/client";
import { problem } from "../state/activity";
import { openCorpusFiles } from "../state/corpus";
import { encoding } from "../state/encoding";
import { currentView, isLocked } from "../state/options";
import { openTokenizerFiles } from "../state/tokenizer";
import { openDialog } from "../ui/Dialog";
import { useDrop } from "../ui/drop";
import { StrayProblem } from "../ui/notices";
import { BootStatus } from "./BootStatus";
import { Footer } from "./Footer";
import { Header } from "./Header";
import { LessonBanner } from "./LessonBanner";
import { ResumeOffer } from "./ResumeOffer";
import { Tabs } from "./Tabs";
import { TokenizerBar } from "./TokenizerBar";
import { TrainingPanel } from "./TrainingPanel";

const looksLikeCorpus = ({ name }: File) =>
  /\.(txt|md|py|csv|tsv|html?|pdf|docx?)$/i.test(name) && !/merges/i.test(name);

/** For files that miss both the training panel and the tokenizer bar. */
function openDropped(files: File[]): void {
  if (isLocked.peek()) return;
  (files.every(looksLikeCorpus) ? openCorpusFiles : openTokenizerFiles)(files);
}

/** There is always one element marked as the error. While all is well, it is this empty one. */
function NoError() {
  const isShown =
    problem.value ||
    phase.value === "failed" ||
    (encoding.error.value && currentView.value === "encode");
  return isShown ? null : <div data-testid="error" hidden />;
}

function OpenDialog() {
  const Shown = openDialog.value && DIALOGS[openDialog.value];
  return Shown && <Shown />;
}

export function App() {
  return (
    <div class="page" {...useDrop(openDropped)}>
      <Header />
      <main tabIndex={-1} class={isLocked.value ? "" : "with-panel"}>
        <div class="stage">
          <BootStatus />
          <StrayProblem />
          <NoError />
          <ResumeOffer />
          <LessonBanner />
          <div class="card">
            <TokenizerBar />
            <Tabs />
          </div>
        </div>
        {!isLocked.value && <TrainingPanel />}
      </main>
      <Footer />
      <OpenDialog />
    </div>
  );
}

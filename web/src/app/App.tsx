import { lazy } from "../parts/lazy";
import { StrayProblem } from "../parts/notices";
import { DifferingCorpus, Downloads } from "../parts/StateNotices";
import { phase } from "../python/client";
import { problem } from "../state/activity";
import { encoding } from "../state/encoding";
import { assignment } from "../state/lessons/assignment";
import { currentView, isEmbed, isLocked, lessonLayout } from "../state/presentation";
import { tokenizerLoading } from "../state/tokenizer";
import { VIEW_ENTRIES } from "../state/views";
import { work } from "../state/work";
import { openDialog } from "../ui/Dialog";
import { useDrop } from "../ui/drop";
import { BootStatus } from "./BootStatus";
import { DIALOGS } from "./dialogs";
import { dropOnPage } from "./dropping";
import { Footer } from "./Footer";
import { Header } from "./Header";
import { ReplacedNotice } from "./ReplacedNotice";
import { Groups, Tabs } from "./Tabs";
import { TokenizerBar } from "./TokenizerBar";
import { TrainingPanel } from "./TrainingPanel";
import { InterruptedTraining, ResumeOffer, SaveFailure } from "./WorkNotices";

/** There is always one element marked as the error. While all is well, it is this empty one. */
function NoError() {
  const isShown =
    problem.value ||
    tokenizerLoading.error.value ||
    phase.value === "failed" ||
    (encoding.error.value && currentView.value === "encode");
  return isShown ? null : <div data-testid="error" hidden />;
}

function OpenDialog() {
  const Shown = openDialog.value && DIALOGS[openDialog.value];
  return Shown && <Shown />;
}

const LessonSide = lazy(async () => (await import("../views/lessons")).loadSide());

export function App() {
  const isByHand = currentView.value === "homework" && assignment.value?.rules.kind === "by hand";
  const standsAlone = isByHand || VIEW_ENTRIES[currentView.value].standsAlone;
  const hasLesson = work.lesson.value !== null;
  const isBesideLesson = hasLesson || work.isWriting.value;
  const hasPanel = !isLocked.value && !standsAlone && (lessonLayout.value?.hasPanel ?? !hasLesson);
  return (
    <div class="page" {...useDrop(dropOnPage)}>
      <Header isBesideLesson={isBesideLesson} />
      <SaveFailure />
      {isBesideLesson && <LessonSide />}
      <main tabIndex={-1} class={hasPanel ? "with-panel" : ""}>
        <div class="stage stack">
          <BootStatus />
          <ReplacedNotice />
          <StrayProblem />
          <NoError />
          <ResumeOffer />
          <Downloads />
          <DifferingCorpus />
          <InterruptedTraining />
          <div class="card">
            {(isEmbed.value || isBesideLesson) && <Groups />}
            {!standsAlone && <TokenizerBar />}
            <Tabs />
          </div>
        </div>
        {hasPanel && <TrainingPanel />}
      </main>
      <Footer />
      <OpenDialog />
    </div>
  );
}

import { computed } from "@preact/signals";
import { site, siteAddress } from "../site";
import { attempt } from "../state/activity";
import { earlierWork } from "../state/earlier";
import { encoding } from "../state/encoding";
import { isReadyOffline } from "../state/offline";
import { currentView, isEmbed, isLocked, switchTheme } from "../state/presentation";
import { startOver } from "../state/routing";
import { ConfirmButton } from "../ui/ConfirmButton";
import { Button, SiteLink } from "../ui/controls";
import { opens } from "../ui/Dialog";

const hasEarlierWork = computed(() => earlierWork.value.length > 0);

const hasTokens = computed(() => Boolean(encoding.value.value?.ids.length));

const writeLesson = () => attempt("lesson", async () => (await import("../views/lessons")).write());

const CopyForSlides = () =>
  currentView.value === "encode" ? (
    <Button class="link" disabled={!hasTokens.value} onClick={opens("picture")}>
      Copy for slides
    </Button>
  ) : null;

const ForInstructors = () => (
  <div class="instructors">
    <b>For instructors</b>
    <Button class="link" onClick={opens("embed")}>
      Embed
    </Button>
    <CopyForSlides />
    {!isLocked.value && (
      <Button class="link" onClick={writeLesson}>
        Lesson editor
      </Button>
    )}
    <SiteLink to="manual/teaching.html">Teaching guide</SiteLink>
  </div>
);

export const Footer = () => (
  <footer>
    {!isEmbed.value && <ForInstructors />}
    <div>
      {hasEarlierWork.value && (
        <Button class="link" onClick={opens("earlier")}>
          Earlier work
        </Button>
      )}
      <ConfirmButton class="link" question="Discard your text and settings?" onConfirm={startOver}>
        Start over
      </ConfirmButton>
      {isEmbed.value ? (
        <>
          <Button class="link" onClick={opens("share")}>
            Share
          </Button>
          <CopyForSlides />
        </>
      ) : (
        <>
          <Button class="link" onClick={switchTheme}>
            Light or dark
          </Button>
          <Button class="link" onClick={opens("offline")}>
            {isReadyOffline.value ? "Ready offline" : "Use offline"}
          </Button>
          <a href={siteAddress(site.wheel)}>Python package</a>
        </>
      )}
      <SiteLink to="manual/index.html">Manual</SiteLink>
      <SiteLink to="credits.html">Credits</SiteLink>
    </div>
    <p>Python runs in your browser. Nothing is uploaded.</p>
  </footer>
);

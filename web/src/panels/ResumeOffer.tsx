import { earlierWork, resumeEarlierWork } from "../state/navigation";
import { Button } from "../ui/controls";

export const ResumeOffer = () =>
  earlierWork.value ? (
    <p class="note row spread" role="status">
      You have worked on this before. Any change here replaces that work.
      <Button class="small" onClick={resumeEarlierWork}>
        Resume my work
      </Button>
    </p>
  ) : null;

import { site, siteAddress } from "../site";
import { startOver } from "../state/navigation";
import { isEmbed } from "../state/options";
import { isSaveFailing } from "../state/saving";
import { ConfirmButton } from "../ui/ConfirmButton";
import { Button } from "../ui/controls";
import { opens } from "../ui/Dialog";

export const Footer = () => (
  <footer>
    <span>
      Python runs in your browser. Nothing is uploaded.
      {isSaveFailing.value && " Storage is off or full, so a reload will not keep your work."}
    </span>
    <ConfirmButton class="link" question="Discard your text and settings?" onConfirm={startOver}>
      Start over
    </ConfirmButton>
    {isEmbed.value ? (
      <Button class="link" onClick={opens("share")}>
        Share
      </Button>
    ) : (
      <a href={siteAddress(site.wheel)}>Python package</a>
    )}
    <a href={siteAddress("credits.html")} target="_blank" rel="noopener">
      Credits
    </a>
  </footer>
);

// What the page says about its own state without being asked.
import { size } from "../format";
import { differingCorpus, putBackSettings, replacedSettings } from "../state/corpus";
import { type Download, downloads, hubDownload } from "../state/files";
import { corpusName } from "../state/sources";
import { Button } from "../ui/controls";

const Downloading = ({ name, bytes, total, cancel, testId }: Download & { testId: string }) => (
  <div class="note row spread" data-testid={testId}>
    <span>
      Downloading <bdi>{name}</bdi>: {size(bytes)}
      {total ? ` of ${size(total)}` : ""}
    </span>
    <progress class="grow" aria-label="Download" {...(total && { value: bytes / total })} />
    {cancel && (
      <Button class="small" onClick={cancel}>
        Cancel
      </Button>
    )}
  </div>
);

export const Downloads = () =>
  downloads.value.map((one) => <Downloading key={one.name} {...one} testId="download-progress" />);

export const HubProgress = () =>
  hubDownload.value ? <Downloading {...hubDownload.value} testId="hub-progress" /> : null;

export const DifferingCorpus = () =>
  differingCorpus.value ? (
    <p class="note" role="status">
      <b>This is not the corpus that the link was made with.</b> The text of{" "}
      <bdi>{corpusName(differingCorpus.value)}</bdi> differs, so your merges and ids may differ from
      those of the link's author.
    </p>
  ) : null;

export const ReplacedSettings = () =>
  replacedSettings.value ? (
    <p class="note" role="status">
      <bdi>{replacedSettings.value.by}</bdi> brought its own settings for training.{" "}
      <Button class="link" onClick={putBackSettings}>
        Put mine back
      </Button>
    </p>
  ) : null;

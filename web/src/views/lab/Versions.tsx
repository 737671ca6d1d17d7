// The earlier versions of a lab's code.
import { useSignal } from "@preact/signals";
import { when } from "../../format";
import { ProblemAt } from "../../parts/notices";
import type { LabTasks } from "../../python/messages";
import { attempt } from "../../state/activity";
import { deleteVersion, earlierVersions } from "../../state/code";
import { ConfirmButton } from "../../ui/ConfirmButton";
import { Button, into, onePress } from "../../ui/controls";
import { Dialog } from "../../ui/Dialog";
import { codeOf, replaceCode } from "./code";

const SHOWN_LINES = 200;

/** All versions start alike, so a preview starts just above the first line that differs. */
function preview(code: string, current: string): string {
  const [lines, others] = [code.split("\n"), current.split("\n")];
  const start = Math.max(lines.findIndex((line, at) => line !== others[at]) - 1, 0);
  return [...(start ? ["…"] : []), ...lines.slice(start, start + SHOWN_LINES)].join("\n");
}

export function Versions({ lab }: { lab: LabTasks }) {
  const isOpen = useSignal(false);
  const close = () => into(isOpen)(false);
  const versions = earlierVersions(lab.id).filter(({ content }) => content.code !== lab.starter);
  if (!versions.length && !isOpen.value) return null;
  const restore = (code: string) => {
    replaceCode(lab, code);
    close();
  };
  return (
    <>
      <Button class="link" onClick={() => into(isOpen)(true)}>
        Earlier versions
      </Button>
      {isOpen.value && (
        <Dialog title="Earlier versions of your code" wide onClose={close}>
          <p>If you restore one, the code that you have now comes here.</p>
          <ProblemAt place="versions" />
          <ul class="kept">
            {versions.map((version) => (
              <li key={version.label.id} class="stack tight">
                <div class="row">
                  <b class="grow">{when(version.label.editedAt)}</b>
                  <Button class="small" {...onePress(() => restore(version.content.code))}>
                    Restore
                  </Button>
                  <ConfirmButton
                    class="small"
                    question="Delete for good?"
                    onConfirm={() => attempt("versions", () => deleteVersion(version))}
                  >
                    Delete
                  </ConfirmButton>
                </div>
                {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, also by keyboard */}
                <pre class="lab-printed well scroller" dir="ltr" tabIndex={0}>
                  {preview(version.content.code, codeOf(lab))}
                </pre>
              </li>
            ))}
          </ul>
        </Dialog>
      )}
    </>
  );
}

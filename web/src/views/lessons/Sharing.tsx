// The ways to give a lesson to students.
import { useSignal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { Reply } from "../../parts/notices";
import { DEFAULT_HEIGHT, SNIPPETS } from "../../parts/snippets";
import { LINK_CHARACTERS } from "../../python/declared";
import { holding, type OpenLesson } from "../../state/lessons/library";
import { linkTo } from "../../state/link";
import { useQuery } from "../../state/query";
import { newId } from "../../state/stored/database";
import { Copyable } from "../../ui/Copyable";
import { bound, TextField } from "../../ui/controls";
import { Dialog } from "../../ui/Dialog";

export function Sharing({ lesson, onClose }: { lesson: OpenLesson; onClose: () => void }) {
  const address = useSignal("");
  const id = useMemo(() => `bpe-${newId()}`, []);
  const parameters = useQuery<Record<string, string>>(async () => {
    const name = lesson.name ?? address.value.trim();
    return name ? { lesson: name } : holding(lesson.source);
  });
  const fresh = (text: string) => (parameters.busy.value ? "" : text);
  const noun = lesson.rules ? "assignment" : "lesson";
  const hasAnswers = !lesson.rules || lesson.rules.kind === "lessons";
  return (
    <Dialog title={`Share the ${noun}`} onClose={onClose}>
      {!lesson.name && (
        <>
          <p>
            The link and the embeds hold the whole {noun}. If you put its file on your course's site
            and give the address here, they name the file instead, and follow your changes to it.
          </p>
          <TextField
            label="The file's address, if it has one"
            placeholder="https://example.edu/week-1.md"
            {...bound(address)}
          />
        </>
      )}
      <Reply to={parameters}>
        {(given) =>
          (given.state?.length ?? 0) > LINK_CHARACTERS ? (
            <p class="note">
              This {noun} is too long for a link. Give its address above, or send students the file.
            </p>
          ) : (
            <>
              <Copyable label="Link" text={fresh(linkTo(given))} rows={2} />
              <Copyable
                label="Plain iframe"
                text={fresh(SNIPPETS.iframe({ id, ...given }, DEFAULT_HEIGHT))}
                rows={2}
              />
              <Copyable label="Element" text={fresh(SNIPPETS.element({ id, ...given }))} rows={2} />
            </>
          )
        }
      </Reply>
      {hasAnswers && (
        <p class="note">
          A static page cannot keep answers secret. A student can read them in the lesson's file,
          and can change the answers that they hand in. Use lessons for practice, not for exams.
        </p>
      )}
    </Dialog>
  );
}

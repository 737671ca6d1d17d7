import type { Packed } from "../state/link";
import { Button } from "../ui/controls";
import { opens } from "../ui/Dialog";

/** What did not fit in a link, and how to pass it on all the same. */
export const LeftOut = ({ parts }: { parts: Packed["leftOut"] }) => (
  <>
    {parts.includes("tokenizer") && (
      <p class="note">
        <b>The tokenizer is too large for a link,</b> so this one has the default.{" "}
        <Button class="link" onClick={opens("download")}>
          Download the file
        </Button>{" "}
        and send it along, or put it on your course's site and add{" "}
        <code>&amp;tokenizer=https://…/tokenizer.json</code> to the link.
      </p>
    )}
    {parts.includes("corpus") && (
      <p class="note">
        <b>The corpus is too large for a link,</b> so this one has the default. Send the file along,
        or put it on your course's site and add <code>&amp;corpus=https://…/corpus.txt</code> to the
        link.
      </p>
    )}
    {parts.includes("rivals") && (
      <p class="note">
        <b>Your own tokenizers in Compare are too large for a link,</b> and are left out.
      </p>
    )}
    {parts.includes("text") && (
      <p class="note">
        <b>What you typed is too long for a link,</b> and is left out. Shorten it, or send it along.
      </p>
    )}
  </>
);

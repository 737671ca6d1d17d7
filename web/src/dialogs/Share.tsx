import { workToShare } from "../state/choices";
import { linkTo, packLink } from "../state/link";
import { useQuery } from "../state/query";
import { Copyable } from "../ui/Copyable";
import { Dialog } from "../ui/Dialog";
import { Answer } from "../ui/notices";
import { LeftOut } from "./LeftOut";

export function Share() {
  const packed = useQuery(() => packLink(workToShare()));
  return (
    <Dialog title="Share">
      <p>
        The link itself holds your text, settings, tokenizer and view. Nothing is stored on a
        server.
      </p>
      <Answer to={packed}>
        {({ parameters, leftOut }) => (
          <>
            <Copyable label="Link" text={linkTo(parameters)} rows={4} />
            <LeftOut parts={leftOut} />
            <p>
              <a href={linkTo(parameters)} target="_blank" rel="noopener">
                Open it in a new tab
              </a>
            </p>
          </>
        )}
      </Answer>
    </Dialog>
  );
}

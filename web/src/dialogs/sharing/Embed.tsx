import { useSignal } from "@preact/signals";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { clamp } from "../../format";
import { Reply } from "../../parts/notices";
import { DEFAULT_HEIGHT, type Parameters, SNIPPETS } from "../../parts/snippets";
import { PREVIEW_ADDRESS } from "../../site";
import { stateParameters } from "../../state/link";
import { currentView } from "../../state/presentation";
import { newId } from "../../state/stored/database";
import { VIEWS } from "../../state/views";
import { Copyable } from "../../ui/Copyable";
import { bound, Segmented, Select, TextField, Toggle } from "../../ui/controls";
import { Dialog } from "../../ui/Dialog";
import { LinkContents, OptionChoice, useLink, ViewChoice } from "./LinkContents";

function Preview({ parameters, height }: { parameters: Parameters; height: number }) {
  const frame = useRef<HTMLIFrameElement>(null);
  const address = `${PREVIEW_ADDRESS}#${new URLSearchParams({ embed: "1", ...parameters })}`;
  // Setting `src` would add a step to the tab's history at each change.
  useLayoutEffect(() => frame.current?.contentWindow?.location.replace(address), [address]);
  return <iframe ref={frame} class="preview" title="Preview of the embed" height={height} />;
}

export function Embed() {
  const link = useLink([currentView.peek() === "lessons" ? "encode" : currentView.peek()]);
  const { views, isLocked } = link;
  const theme = useSignal<"auto" | "light" | "dark">("auto");
  const typedHeight = useSignal(String(DEFAULT_HEIGHT));
  const kind = useSignal<keyof typeof SNIPPETS>("iframe");
  const height = clamp(Number.parseInt(typedHeight.value, 10) || DEFAULT_HEIGHT, 200, 4000);
  const options = {
    ...(!link.isLesson && { views: views.value.join(",") }),
    ...(theme.value !== "auto" && { theme: theme.value }),
    ...(isLocked.value && { lock: "1" }),
  };
  // Readers' work is saved under it, so a snippet that shows something else gets another.
  const id = useMemo(() => `bpe-${newId()}`, [link.wishes.value]);
  return (
    <Dialog title="Embed in a course page" wide>
      {!link.isLesson && <ViewChoice legend="Views" offered={VIEWS} chosen={views} />}
      <div class="row inline-fields">
        <Segmented
          label="Kind of embed"
          options={{ iframe: "Plain iframe", element: "Self-sizing element" }}
          {...bound(kind)}
        />
        <Select
          label="Theme"
          options={{ auto: "the reader's", light: "light", dark: "dark" }}
          {...bound(theme)}
        />
        {kind.value === "iframe" && (
          <TextField label="Height in pixels" inputMode="numeric" {...bound(typedHeight)} />
        )}
        <Toggle of={isLocked}>Lock the tokenizer and settings</Toggle>
      </div>
      <OptionChoice of={link} />
      <Reply to={link.contents}>
        {(contents) => {
          const parameters = { id, ...options, ...stateParameters(contents.state) };
          return (
            <>
              <Copyable
                label="HTML"
                text={link.contents.busy.value ? "" : SNIPPETS[kind.value](parameters, height)}
              />
              <p class="hint">
                Each reader's work is saved under the <code>id</code> in this snippet. For another
                place in your course, open this dialog again to get a new one.
              </p>
              <LinkContents link={link} of={contents} />
              <h3>Preview</h3>
              <Preview parameters={parameters} height={height} />
            </>
          );
        }}
      </Reply>
    </Dialog>
  );
}

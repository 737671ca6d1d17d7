import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { clamp } from "../format";
import { PREVIEW_ADDRESS, siteAddress } from "../site";
import { workToShare } from "../state/choices";
import { linkTo, packLink } from "../state/link";
import { currentView } from "../state/options";
import { useQuery } from "../state/query";
import { Copyable } from "../ui/Copyable";
import { Checkbox, into, Segmented, Select, TextField, Toggle } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import { Answer } from "../ui/notices";
import { VIEW_ENTRIES, VIEWS, type View } from "../views/registry";
import { LeftOut } from "./LeftOut";

type Parameters = Record<string, string>;

const DEFAULT_HEIGHT = 720;

/** The browser writes the markup, and so escapes every attribute. */
function markup(tag: string, attributes: Parameters): string {
  const element = document.implementation.createHTMLDocument().createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element.outerHTML;
}

const SNIPPETS = {
  iframe: (parameters: Parameters, height: number) =>
    markup("iframe", {
      src: linkTo({ embed: "1", ...parameters }),
      title: "BPE playground",
      width: "100%",
      height: String(height),
      loading: "lazy",
      allow: "clipboard-write",
      frameborder: "0",
    }),
  element: (parameters: Parameters) =>
    `${markup("script", { src: siteAddress("embed.js") })}\n${markup("bpe-playground", parameters)}`,
};

function Preview({ parameters, height }: { parameters: Parameters; height: number }) {
  const frame = useRef<HTMLIFrameElement>(null);
  const address = `${PREVIEW_ADDRESS}#${new URLSearchParams({ embed: "1", ...parameters })}`;
  // Setting `src` would add a step to the tab's history at each change.
  useLayoutEffect(() => frame.current?.contentWindow?.location.replace(address), [address]);
  return <iframe ref={frame} class="preview" title="Preview of the embed" height={height} />;
}

export function Embed() {
  const packed = useQuery(() => packLink(workToShare()));
  const views = useSignal<View[]>([
    currentView.peek() === "lessons" ? "encode" : currentView.peek(),
  ]);
  const theme = useSignal<"auto" | "light" | "dark">("auto");
  const isLocked = useSignal(false);
  const typedHeight = useSignal(String(DEFAULT_HEIGHT));
  const kind = useSignal<keyof typeof SNIPPETS>("iframe");
  const height = clamp(Number.parseInt(typedHeight.value, 10) || DEFAULT_HEIGHT, 200, 4000);
  const options = {
    views: views.value.join(","),
    ...(theme.value !== "auto" && { theme: theme.value }),
    ...(isLocked.value && { lock: "1" }),
  };
  const offer = (view: View, on: boolean) => {
    views.value = VIEWS.filter((other) => (other === view ? on : views.value.includes(other)));
  };
  return (
    <Dialog title="Embed in a course page" wide>
      <fieldset class="row">
        <legend>Views</legend>
        {VIEWS.map((view) => (
          <Checkbox
            key={view}
            checked={views.value.includes(view)}
            disabled={views.value.length === 1 && views.value[0] === view}
            onChange={(on) => offer(view, on)}
          >
            {VIEW_ENTRIES[view].name}
          </Checkbox>
        ))}
      </fieldset>
      <div class="row inline-fields">
        <Segmented
          label="Kind of embed"
          value={kind.value}
          options={{ iframe: "Plain iframe", element: "Self-sizing element" }}
          onChange={into(kind)}
        />
        <Select
          label="Theme"
          value={theme.value}
          options={{ auto: "the reader's", light: "light", dark: "dark" }}
          onChange={into(theme)}
        />
        {kind.value === "iframe" && (
          <TextField
            label="Height in pixels"
            inputMode="numeric"
            value={typedHeight.value}
            onInput={into(typedHeight)}
          />
        )}
        <Toggle of={isLocked}>Lock the tokenizer and settings</Toggle>
      </div>
      <Answer to={packed}>
        {({ parameters, leftOut }) => (
          <>
            <Copyable
              label="HTML"
              text={SNIPPETS[kind.value]({ ...options, ...parameters }, height)}
            />
            <LeftOut parts={leftOut} />
            <h3>Preview</h3>
            <Preview parameters={{ ...options, ...parameters }} height={height} />
          </>
        )}
      </Answer>
    </Dialog>
  );
}

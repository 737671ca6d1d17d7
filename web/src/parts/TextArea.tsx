// A text area that gives way to CodeMirror when its text grows long.
import { signal } from "@preact/signals";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { track } from "../state/activity";
import { into, TextField } from "../ui/controls";
import type { Handover, LongText, TextAreaProps } from "./LongText";

const LONG = 20_000;

const editor = signal<typeof LongText | "failed">();

const loadEditor = () =>
  track(import("./LongText")).then(
    (loaded) => into(editor)(loaded.LongText),
    () => into(editor)("failed"),
  );

export function TextArea(props: TextAreaProps) {
  const { value, onChange } = props;
  const wrapper = useRef<HTMLFormElement>(null);
  const [handover, setHandover] = useState<Handover & { count: number }>();
  const last = useMemo(
    () => ({
      /** The latest text that was typed here. Any other came from outside, and starts afresh. */
      typed: undefined as string | undefined,
      before: undefined as string | undefined,
      /** Until CodeMirror is there, the text area holds only what lies between these two. */
      hidden: ["", ""],
      count: 0,
    }),
    [],
  );
  const LoadedEditor = typeof editor.value === "function" ? editor.value : undefined;
  const isLong = value.length > LONG && editor.value !== "failed";
  if (value !== last.typed) {
    Object.assign(last, { typed: value, before: undefined, count: last.count + 1 });
    last.hidden = ["", isLong ? value : ""];
  }
  if (editor.value === "failed") last.hidden = ["", ""];
  const [head, tail] = last.hidden;
  const isHandedOver = handover?.count === last.count;
  const type = (text: string) => {
    if (!isLong) last.before = value;
    last.typed = text;
    onChange(text);
  };

  useLayoutEffect(() => {
    const box = wrapper.current?.querySelector("textarea");
    if (!isLong || !box) return;
    if (!LoadedEditor) return void loadEditor();
    setHandover({
      before: last.before,
      selection: [box.selectionStart, box.selectionEnd].map((at) => head.length + at),
      hasFocus: document.activeElement === box,
      height: box.offsetHeight,
      count: last.count,
    });
  });

  /** The browser would take seconds to lay out a megabyte, so the text area never gets it. */
  const paste = (event: ClipboardEvent) => {
    const box = event.target;
    if (!(box instanceof HTMLTextAreaElement) || editor.peek() === "failed") return;
    const pasted = event.clipboardData?.getData("text/plain").replace(/\r\n?/g, "\n") ?? "";
    if (pasted.length <= LONG) return;
    event.preventDefault();
    last.hidden = [
      head + box.value.slice(0, box.selectionStart) + pasted,
      box.value.slice(box.selectionEnd) + tail,
    ];
    type(last.hidden.join(""));
  };

  return (
    // In no form, Chrome's autofill would read every field of the page at each keystroke.
    <form ref={wrapper} data-part="text" data-testid={`${props.testId}-box`} onPaste={paste}>
      {isHandedOver && LoadedEditor ? (
        <LoadedEditor {...props} from={handover} onChange={type} />
      ) : (
        <TextField
          {...props}
          rows={3}
          placeholder={head || tail ? "Opening the long text…" : props.placeholder}
          value={value.slice(head.length, value.length - tail.length)}
          onChange={(shown) => type(head + shown + tail)}
        />
      )}
    </form>
  );
}

import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { Button, VERBATIM } from "./controls";

interface Props {
  label: string;
  text: string;
  rows?: number;
}

/** Text to take away. It can always be selected, since a frame may be denied the clipboard. */
export function Copyable({ label, text, rows = 3 }: Props) {
  const box = useRef<HTMLTextAreaElement>(null);
  const last = useSignal({ text: "", report: "" });
  const copy = async () => {
    box.current?.select();
    // The old way works in frames that are denied the new one.
    const copied =
      document.execCommand("copy") ||
      (await navigator.clipboard?.writeText(text).then(
        () => true,
        () => false,
      ));
    last.value = { text, report: copied ? "Copied." : "Selected. Press Ctrl+C or ⌘C to copy." };
  };
  return (
    <div class="copyable">
      <div class="row spread">
        <b>{label}</b>
        <span class="hint" role="status">
          {last.value.text === text && last.value.report}
        </span>
        <Button class="small" aria-label={`Copy: ${label}`} disabled={!text} onClick={copy}>
          Copy
        </Button>
      </div>
      <textarea ref={box} {...VERBATIM} readOnly aria-label={label} rows={rows} value={text} />
    </div>
  );
}

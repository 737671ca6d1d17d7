// The text box for long texts. A browser lays out all of a text area, and CodeMirror only the view.
import { history, historyKeymap, insertNewline, standardKeymap } from "@codemirror/commands";
import { EditorState, RangeSetBuilder, Transaction } from "@codemirror/state";
import { Decoration, EditorView, keymap, placeholder } from "@codemirror/view";
import { useLayoutEffect, useRef } from "preact/hooks";
import { browserEvents } from "../ui/codeMirror";

export interface TextAreaProps {
  label: string;
  testId: string;
  placeholder: string;
  value: string;
  onChange: (value: string) => void;
}

/** What CodeMirror takes over. `before` is the text before the edit that made it long. */
export interface Handover {
  before?: string;
  selection: number[];
  hasFocus: boolean;
  height: number;
}

const theme = EditorView.theme({
  "&": { height: "100%" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { font: "inherit", overflowY: "auto" },
  ".cm-content": { padding: "0.5rem 0", caretColor: "var(--ink)" },
  ".cm-line": { padding: "0 0.65rem" },
  ".cm-placeholder": { color: "var(--soft-ink)" },
});

const OWN_DIRECTION = Decoration.line({ attributes: { dir: "auto" } });

/** As in a text area, each paragraph runs the way of its first letter. */
const paragraphDirections = EditorView.decorations.of(({ viewport, state: { doc } }) => {
  const lines = new RangeSetBuilder<Decoration>();
  for (let at = viewport.from; at <= viewport.to; at = doc.lineAt(at).to + 1) {
    const { from } = doc.lineAt(at);
    lines.add(from, from, OWN_DIRECTION);
  }
  return lines.finish();
});

/** "Select all" from a menu reaches only the lines that are drawn, and means the whole text. */
const selectingAll = (getView: () => EditorView) =>
  EditorState.transactionFilter.of((change) => {
    const { empty, from, to } = change.newSelection.main;
    // CodeMirror's own keys scroll into view, and a pointer has an event of its own.
    const isNative =
      change.annotation(Transaction.userEvent) === "select" && !change.scrollIntoView;
    if (empty || !isNative) return change;
    const view = getView();
    const lines = view.contentDOM.querySelectorAll(".cm-line");
    const last = lines[lines.length - 1];
    const isAll =
      from <= view.posAtDOM(lines[0]) && to >= view.posAtDOM(last, last.childNodes.length);
    return isAll ? { selection: { anchor: 0, head: change.newDoc.length } } : change;
  });

const withLineFeeds = (text: string) => text.replace(/\r\n?/g, "\n");

export function LongText({ from, ...props }: TextAreaProps & { from: Handover }) {
  const host = useRef<HTMLDivElement>(null);
  const onChange = useRef(props.onChange);
  onChange.current = props.onChange;

  useLayoutEffect(() => {
    let text = withLineFeeds(props.value);
    const extensions = [
      ...[history(), theme, paragraphDirections, browserEvents, EditorView.lineWrapping],
      placeholder(props.placeholder),
      selectingAll(() => view),
      EditorView.perLineTextDirection.of(true),
      keymap.of([
        { key: "Enter", run: insertNewline, shift: insertNewline },
        ...standardKeymap,
        ...historyKeymap,
      ]),
      EditorView.contentAttributes.of({
        "aria-label": props.label,
        "data-testid": props.testId,
        tabindex: "0",
      }),
      EditorView.updateListener.of(({ docChanged, changes }) => {
        if (!docChanged) return;
        // Not `doc.toString()`, which would join every line again.
        changes.iterChanges((start, end, at, _, inserted) => {
          text = text.slice(0, at) + inserted.toString() + text.slice(at + end - start);
        });
        onChange.current(text);
      }),
    ];
    // The edit that made the text long is the first that can be undone.
    const { before, selection, hasFocus } = from;
    const earlier = EditorState.create({ doc: before ?? text, extensions });
    const changes = before === undefined ? [] : { from: 0, to: earlier.doc.length, insert: text };
    const [anchor, head] = selection.map((at) => Math.min(at, text.length));
    const view: EditorView = new EditorView({
      // In a shadow root its styles are adopted sheets. The page's policy refuses <style> elements.
      parent: host.current?.attachShadow({ mode: "open" }),
      state: earlier.update({ changes, selection: { anchor, head } }).state,
      scrollTo: hasFocus ? EditorView.scrollIntoView(head) : undefined,
    });
    if (hasFocus) view.focus();
    return () => view.destroy();
  }, []);

  return (
    <div class="field">
      <span>{props.label}</span>
      <div class="long-text" ref={host} style={{ height: `${from.height}px` }} />
    </div>
  );
}

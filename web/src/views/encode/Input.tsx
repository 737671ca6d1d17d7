import { batch } from "@preact/signals";
import { encoding } from "../../state/encoding";
import { work } from "../../state/work";
import { into, Segmented, TextField } from "../../ui/controls";
import { TextBox } from "../shared";

const MOST_FILLED_IN = 2000;

let filledIn = "";

/** The box for ids starts with the text's own, but never replaces ids that were typed. */
function switchTo(input: "text" | "ids"): void {
  batch(() => {
    if (input === "ids" && ["", filledIn].includes(work.ids.peek())) {
      filledIn = encoding.value.peek()?.ids.slice(0, MOST_FILLED_IN).join(" ") ?? "";
      work.ids.value = filledIn;
    }
    work.input.value = input;
  });
}

export const Input = () => (
  <div class="stack tight input">
    <Segmented
      label="What you type"
      value={work.input.value}
      options={{ text: "Encode text", ids: "Decode ids" }}
      onChange={switchTo}
    />
    {work.input.value === "text" ? (
      <TextBox />
    ) : (
      <TextField
        label="Your ids"
        testId="ids"
        rows={3}
        placeholder="[104, 105] or 104 105"
        value={work.ids.value}
        onInput={into(work.ids)}
      />
    )}
  </div>
);

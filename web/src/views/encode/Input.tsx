import { batch } from "@preact/signals";
import { encoding } from "../../state/encoding";
import { tokenizer } from "../../state/tokenizer";
import { work } from "../../state/work";
import { into, Segmented, TextField, Toggle } from "../../ui/controls";
import { SpecialsMenu, TextBox } from "../shared";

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

export function Input() {
  const isText = work.input.value === "text";
  const { specialCount, hasTemplate } = tokenizer.value.info;
  return (
    <div class="stack tight">
      {isText ? (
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
      <div class="row spread inline-fields">
        <Segmented
          label="What you type"
          value={work.input.value}
          options={{ text: "Encode text", ids: "Decode ids" }}
          onChange={switchTo}
        />
        {isText && hasTemplate && <Toggle of={work.template}>Add the model's template</Toggle>}
        {isText && specialCount > 0 && <SpecialsMenu />}
      </div>
    </div>
  );
}

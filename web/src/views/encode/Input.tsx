import { computed } from "@preact/signals";
import { SPECIAL_CHOICES } from "../../names";
import { TextBox } from "../../parts/controls";
import { TextArea } from "../../parts/TextArea";
import { idsToDecode } from "../../state/encoding";
import { keepAsEarlierWork } from "../../state/saving";
import { tokenizer } from "../../state/tokenizer";
import { work } from "../../state/work";
import { Button, bound, into, Select, Toggle } from "../../ui/controls";

function followText(): void {
  if (work.ids.peek()) keepAsEarlierWork();
  work.ids.value = null;
}

/** It holds the ids of the text until ids are typed. */
const IdsBox = () => (
  <>
    <TextArea
      label="Your ids"
      testId="ids"
      placeholder="[104, 105] or 104 105"
      value={idsToDecode.value ?? ""}
      onChange={into(work.ids)}
    />
    {work.ids.value !== null && (
      <Button class="link" onClick={followText}>
        Use the ids of my text
      </Button>
    )}
  </>
);

/** Only once the choice can matter, or where a lesson may speak of it. */
const asksAboutSpecials = computed(() =>
  tokenizer.value.info.specialStarts.some(
    (start) =>
      work.special.value !== "allow" ||
      work.lesson.value !== null ||
      work.text.value.includes(start),
  ),
);

export function Input() {
  const isText = work.input.value === "text";
  return (
    <div class="stack tight input">
      <div class="row inline-fields">
        <h3>{isText ? "Your text" : "Your ids"}</h3>
        {isText && asksAboutSpecials.value && (
          <Select
            label="Special tokens"
            part="special"
            options={SPECIAL_CHOICES}
            {...bound(work.special)}
          />
        )}
        {isText && tokenizer.value.info.hasTemplate && (
          <Toggle of={work.template}>Add the model's template</Toggle>
        )}
        <Button class="link" onClick={() => into(work.input)(isText ? "ids" : "text")}>
          {isText ? "Decode ids" : "Encode text"}
        </Button>
      </div>
      {isText ? <TextBox /> : <IdsBox />}
    </div>
  );
}

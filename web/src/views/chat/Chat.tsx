import { useSignal } from "@preact/signals";
import { MergeSlider, nameWithMerges } from "../../parts/controls";
import { Busy, Empty, Reply } from "../../parts/notices";
import { ask } from "../../python/ask";
import type { ChatTokens } from "../../python/messages";
import { mergesInUse } from "../../state/encoding";
import { useQuery } from "../../state/query";
import { tokenizerPreset } from "../../state/sources";
import { openTokenizer } from "../../state/switching";
import { readyTokenizer } from "../../state/tokenizer";
import { work } from "../../state/work";
import { Copyable } from "../../ui/Copyable";
import { Button, into, Select, Toggle } from "../../ui/controls";
import { Messages } from "./Messages";
import { Sent } from "./Sent";

const FORMAT_NAMES: Record<ChatTokens["format"], string> = {
  template: "The model's own template",
  harmony: "Harmony",
  chatml: "ChatML (an estimate)",
};

/** Tokenizers of the catalogue whose chat format is known exactly. */
const EXACT = ["smollm2", "o200k-harmony", "mistral-tekken"];

function NoTemplate() {
  const presets = EXACT.flatMap((id) => tokenizerPreset(id) ?? []);
  return (
    <div class="note row">
      <span>
        {readyTokenizer.value?.name} has no chat template. This is ChatML, as an example: its model
        may get other tokens. For the exact ones, choose a chat model, or open a tokenizer together
        with its tokenizer_config.json.
      </span>
      {presets.map(({ id, name }) => (
        <Button key={id} class="small" onClick={() => openTokenizer({ kind: "preset", id })}>
          Use {name}
        </Button>
      ))}
    </div>
  );
}

export function Chat() {
  const allowsSpecial = useSignal(false);
  const formats = useQuery((call) => {
    const held = readyTokenizer.value?.held;
    return held && ask("chat_formats", { tokenizer: held }, call);
  });
  const sent = useQuery((call) => {
    const [tokenizer, messages, merges] = [
      readyTokenizer.value,
      work.chat.value,
      mergesInUse.value,
    ];
    if (!tokenizer || !messages.length) return undefined;
    const args = { messages, merges, prompt: work.chatPrompt.value, format: work.chatFormat.value };
    const special = allowsSpecial.value ? "allow" : "text";
    const asked = ask("chat", { tokenizer: tokenizer.held, special, ...args }, call);
    return asked.then((tokens) => ({ tokens, name: nameWithMerges(tokenizer, merges) }));
  });
  const { usable = [], template } = formats.value.value ?? {};
  const format = usable.find((each) => each === work.chatFormat.value) ?? usable[0];
  const options = Object.fromEntries(usable.map((each) => [each, FORMAT_NAMES[each]]));
  const noMessages = <Empty>Add a message to see what the model gets.</Empty>;
  return (
    <>
      {usable.length === 1 && <NoTemplate />}
      <div class="columns chat">
        <div class="stack">
          <Messages isHarmony={format === "harmony"} tokens={sent.value.value?.tokens} />
          <Toggle of={work.chatPrompt}>Open the model's reply (the generation prompt)</Toggle>
          {(allowsSpecial.value || !!sent.value.value?.tokens.typed.length) && (
            <Toggle of={allowsSpecial}>Give typed special tokens their ids (unsafe)</Toggle>
          )}
          {usable.length > 1 && (
            <div class="row inline-fields">
              <Select
                label="Format"
                value={format}
                options={options as typeof FORMAT_NAMES}
                onChange={(each) => into(work.chatFormat)(each === usable[0] ? null : each)}
              />
            </div>
          )}
          {format === "template" && template && (
            <details>
              <summary>The template's code</summary>
              <Copyable label="Jinja" text={template} rows={8} />
            </details>
          )}
        </div>
        <Reply to={sent} otherwise={work.chat.value.length ? <Busy /> : noMessages}>
          {(answer) => <Sent {...answer} />}
        </Reply>
      </div>
      <MergeSlider />
    </>
  );
}

// The chat as the user edits it.
import { useLayoutEffect, useRef } from "preact/hooks";
import { counted } from "../../format";
import { CHAT_MESSAGES } from "../../python/declared";
import type { ChatMessage, ChatTokens, TypedSpecial } from "../../python/messages";
import { keepAsEarlierWork } from "../../state/saving";
import { work } from "../../state/work";
import { Button, CloseButton, onePress, Select, TextField } from "../../ui/controls";

const ROLES = ["system", "developer", "user", "assistant", "tool"];
const CHANNELS = ["final", "analysis", "commentary"];

const optionsOf = (names: string[], current: string) =>
  Object.fromEntries([...names, current].map((name) => [name, name]));

const Typed = ({ special: { text, id } }: { special: TypedSpecial }) =>
  id === null ? (
    <p class="hint" data-testid="typed-special">
      <code>{text}</code> stays ordinary text here, so it cannot pass for a real marker.
    </p>
  ) : (
    <p class="note" data-testid="typed-special" data-value={id}>
      <code>{text}</code> is a special token, and gets its id {id}. The model cannot tell it from
      one that the template wrote.
    </p>
  );

interface Props {
  index: number;
  message: ChatMessage;
  isHarmony: boolean;
  tokens?: ChatTokens;
  onRemove: () => void;
}

function Message({ index, message, isHarmony, tokens, onRemove }: Props) {
  const { role, content, channel = "final", name = "" } = message;
  const edit = (changes: Partial<ChatMessage>) => {
    work.chat.value = work.chat.peek().with(index, { ...message, ...changes });
  };
  const count = tokens?.contentCounts[index];
  return (
    <li>
      <fieldset class="chat-message well" aria-label={`Message ${index + 1}`}>
        <div class="row inline-fields">
          <Select
            label="Role"
            value={role}
            options={optionsOf(ROLES, role)}
            onChange={(role) => edit({ role })}
          />
          {isHarmony && role === "assistant" && (
            <Select
              label="Channel"
              value={channel}
              options={optionsOf(CHANNELS, channel)}
              onChange={(channel) => edit({ channel })}
            />
          )}
          {isHarmony && role === "tool" && (
            <TextField
              label="Name"
              placeholder="functions.search"
              value={name}
              onChange={(name) => edit({ name })}
            />
          )}
          <span class="hint grow">{count !== undefined && counted(count, "token")}</span>
        </div>
        <CloseButton label={`Remove message ${index + 1}`} {...onePress(onRemove)} />
        <TextField
          label={`Content of message ${index + 1}`}
          testId="chat-content"
          rows={2}
          value={content}
          onChange={(content) => edit({ content })}
        />
        {tokens?.typed.map((special) => special.message === index && <Typed special={special} />)}
      </fieldset>
    </li>
  );
}

export function Messages({ isHarmony, tokens }: Pick<Props, "isHarmony" | "tokens">) {
  const messages = work.chat.value;
  const editor = useRef<HTMLDivElement>(null);
  const focusNext = useRef<number | null>(null);
  useLayoutEffect(() => {
    if (focusNext.current === null) return;
    const boxes = editor.current?.querySelectorAll<HTMLElement>("textarea, .add");
    boxes?.[focusNext.current]?.focus();
    focusNext.current = null;
  });
  const add = () => {
    const role = messages.at(-1)?.role === "user" ? "assistant" : "user";
    focusNext.current = messages.length;
    work.chat.value = [...messages, { role, content: "" }];
  };
  const remove = (index: number) => {
    if (messages[index].content) keepAsEarlierWork();
    focusNext.current = index;
    work.chat.value = messages.toSpliced(index, 1);
  };
  return (
    <div ref={editor} class="stack tight">
      <ol class="chat-messages stack tight" data-part="messages">
        {messages.map((message, index) => (
          <Message {...{ index, message, isHarmony, tokens }} onRemove={() => remove(index)} />
        ))}
      </ol>
      <div class="row">
        <Button class="add" disabled={messages.length >= CHAT_MESSAGES} onClick={add}>
          Add a message
        </Button>
        {messages.length >= CHAT_MESSAGES && (
          <span class="hint">The page holds at most {CHAT_MESSAGES} messages.</span>
        )}
      </div>
    </div>
  );
}

// What the model gets for the chat.

import { whole } from "../../format";
import type { ChatTokens } from "../../python/messages";
import { TokenPane } from "../../tokens/TokenPane";
import { Copyable } from "../../ui/Copyable";
import { Figures } from "../../ui/Figures";

export function Sent({ tokens, name }: { tokens: ChatTokens; name: string }) {
  const { format, text, ids, drawn, isContent, contentCounts, standIns } = tokens;
  const content = contentCounts.reduce((sum, count) => sum + count, 0);
  const dress = (n: number) => ({
    class: isContent[n] ? `c${drawn.colours[n]}` : "from-template",
    "data-token-id": ids[n],
  });
  const total = format === "chatml" ? "tokens (an estimate)" : "tokens";
  return (
    <>
      <Figures
        of={[
          { name: total, value: ids.length, testId: "chat-total" },
          { name: "from the messages", value: content, testId: "chat-content-count" },
          { name: "from the template", value: ids.length - content, testId: "chat-template-count" },
        ]}
      />
      <figure class="chart">
        <figcaption>What the model gets, with {name}</figcaption>
        <TokenPane label="Tokens of the chat" part="tokens" of={drawn} dress={dress} />
        <p class="hint">
          <span class="token c1">Coloured</span> tokens come from the messages, and{" "}
          <span class="token from-template">dashed</span> ones from the template.
          {drawn.ids.length < ids.length && ` Only the first ${whole(drawn.ids.length)} are drawn.`}
          {standIns.length > 0 &&
            ` Unused ids stand in for ${standIns.join(", ")}, which this tokenizer lacks.`}
        </p>
      </figure>
      <Copyable
        label={format === "chatml" ? "The string" : "The exact string"}
        text={text}
        rows={5}
      />
      {!standIns.length && <Copyable label="The ids" text={`[${ids.join(", ")}]`} rows={3} />}
    </>
  );
}

// Calls and their answers, as Python writes them and as tokens.
import type { ComponentChildren } from "preact";
import type { LabExample, LabToken, LabValue } from "../../python/messages";
import { spelled } from "../../tokens/Chip";

export const Code = ({ children }: { children: ComponentChildren }) => (
  <pre class="lab-code" dir="ltr">
    {children}
  </pre>
);

const flattened = (value?: LabValue | null) =>
  value?.rows.flatMap(({ tokens, note }) => tokens.map((t) => JSON.stringify([t, note])));

const Token = ({ of, differs }: { of: LabToken; differs: boolean }) => (
  <span class={differs ? "lab-token differs" : "lab-token"}>
    <bdi class={`token chip ${of.colour === null ? "plain" : `c${of.colour}`}`}>
      {spelled(of.text)}
    </bdi>
    {of.id !== null && <small>{of.id}</small>}
  </span>
);

/** The first token that `other` does not have in the same place is outlined. */
function Value({ of, other }: { of: LabValue; other?: LabValue | null }) {
  const theirs = flattened(other);
  const first = theirs ? flattened(of)?.findIndex((token, at) => token !== theirs[at]) : -1;
  let at = 0;
  return (
    <dd>
      {of.rows.some((row) => row.tokens.length) && (
        <div class="lab-rows" dir="ltr">
          {of.rows.map(({ tokens, note }) => (
            <span>
              {tokens.map((token) => (
                <Token of={token} differs={at++ === first} />
              ))}
              {note && <span class="lab-row-note">{note}</span>}
            </span>
          ))}
        </div>
      )}
      <Code>{of.text}</Code>
    </dd>
  );
}

export const Example = ({ of, got }: { of: LabExample; got?: LabValue | null }) => (
  <dl class="lab-example well">
    <dt>Input</dt>
    <dd>
      <Code>{of.code}</Code>
    </dd>
    <dt>Expected</dt>
    <Value of={of.expected} other={got} />
    {got && (
      <>
        <dt>Got</dt>
        <Value of={got} other={of.expected} />
      </>
    )}
  </dl>
);

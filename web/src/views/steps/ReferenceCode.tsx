import { ask } from "../../python/ask";
import { useQuery } from "../../state/query";
import { Answer } from "../../ui/notices";
import { Scroller } from "../../ui/Scroller";

// Enough of Python for this one file. Splitting gives plain text, a string and a keyword in turn.
const SYNTAX =
  /("""[\s\S]*?"""|"[^"\n]*")|\b(def|return|while|for|in|if|else|break|from|import|and|lambda)\b/;

const highlighted = (source: string) =>
  source
    .split(SYNTAX)
    .map((piece, index) =>
      piece && index % 3 ? (
        <span class={index % 3 === 1 ? "string" : "keyword"}>{piece}</span>
      ) : (
        piece
      ),
    );

export function ReferenceCode() {
  const code = useQuery((call) => ask("reference_source", {}, call));
  return (
    <figure class="chart code">
      <figcaption>bpe.reference, which the fast trainer is tested against</figcaption>
      <Answer to={code}>
        {(source) => (
          <Scroller label="The code" class="pane">
            <pre>{highlighted(source)}</pre>
          </Scroller>
        )}
      </Answer>
    </figure>
  );
}

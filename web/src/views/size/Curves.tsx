import { useSignal } from "@preact/signals";
import { Legend } from "../../charts/Legend";
import { type Line, MergeChart } from "../../charts/MergeChart";
import { Empty } from "../../parts/notices";
import type { Curve } from "../../python/messages";
import { work } from "../../state/work";
import { into, Toggle } from "../../ui/controls";

interface Props {
  corpus: Curve;
  corpusName: string;
  text: Curve;
  chosen: number;
}

// With more merges than this, a linear axis shows nothing but a cliff.
const MOST_LINEAR = 10_000;

export function Curves({ corpus, corpusName, text, chosen }: Props) {
  const most = corpus.tokens.length - 1;
  const isLogarithmic = useSignal(most > MOST_LINEAR);
  const common = { most, chosen, isLogarithmic: isLogarithmic.value, onChoose: into(work.merges) };
  const curves = text.bytes ? [corpus, text] : [corpus];
  const lengths = curves.map<Line>(({ tokens }, series) => ({ series, at: (k) => tokens[k] }));
  const densities = curves.flatMap<Line>(({ bytes, tokens, isDestroyed }, series) =>
    isDestroyed ? [] : { series, at: (k) => bytes / (tokens[k] || 1) },
  );
  const named = (name: string, { lost }: Curve) => name + (lost && ` (${lost})`);
  return (
    <>
      <div class="row spread">
        <Legend names={[named(`Corpus: ${corpusName}`, corpus), named("Your text", text)]} />
        <Toggle of={isLogarithmic}>Logarithmic axis</Toggle>
      </div>
      <div class="columns three" data-part="chart">
        <MergeChart {...common} title="Length of the corpus" unit="tokens" lines={[lengths[0]]} />
        {lengths[1] ? (
          <MergeChart {...common} title="Length of your text" unit="tokens" lines={[lengths[1]]} />
        ) : (
          <Empty>Type a text to see its curve.</Empty>
        )}
        {densities.length ? (
          <MergeChart {...common} title="Compression" unit="bytes per token" lines={densities} />
        ) : (
          <Empty>Text that is lost or changed is not compressed, so there is no curve.</Empty>
        )}
      </div>
    </>
  );
}

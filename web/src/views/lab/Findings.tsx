import { TONES } from "../../parts/marking/tones";
import type { CodeError, CodeLine, Finding, LabReport, StageResult } from "../../python/messages";
import { TYPED } from "../../state/codeFiles";
import { Button } from "../../ui/controls";
import { WithCode } from "../../ui/WithCode";
import { Code, Example } from "./values";

interface Props {
  stage?: StageResult;
  report?: LabReport;
  onLine: (line: CodeLine) => void;
}

const Traceback = ({ of, onLine }: { of: CodeError; onLine: Props["onLine"] }) => (
  <div class="lab-traceback">
    {of.lines.map((line) => (
      <div>
        <Button class="link" onClick={() => onLine(line)}>
          Line {line.number}
          {line.file !== TYPED && ` of ${line.file}`}
          {line.function && `, in ${line.function}`}
        </Button>
        <Code>{line.source}</Code>
      </div>
    ))}
    {of.exception && <p class="exception">{of.exception}</p>}
  </div>
);

const Printed = ({ label, text }: { label: string; text?: string }) =>
  text ? (
    <details open>
      <summary>{label}</summary>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
      <div class="lab-printed well scroller" tabIndex={0}>
        <Code>{text}</Code>
      </div>
    </details>
  ) : null;

const Evidence = ({ of, onLine }: { of: Finding; onLine: Props["onLine"] }) => (
  <>
    {of.example && <Example of={of.example} got={of.got} />}
    {of.error && <Traceback of={of.error} onLine={onLine} />}
    <Printed label="Printed for this input" text={of.printed} />
  </>
);

const Verdict = ({ of, onLine }: { of: StageResult; onLine: Props["onLine"] }) => (
  <>
    <div class={`verdict stack tight ${TONES[of.status]}`} data-testid="lab-finding">
      {of.status === "pass" && <b>It passed on all {of.inputs} ordinary inputs.</b>}
      {of.failures.map((failure) => (
        <>
          <b>
            <WithCode text={failure.sentence} />
          </b>
          <Evidence of={failure} onLine={onLine} />
        </>
      ))}
    </div>
    {of.advice.length > 0 && (
      <div class="verdict stack tight" data-testid="lab-advice">
        <b>Advice, which does not change the result</b>
        {of.advice.map((advice) => (
          <details key={advice.sentence}>
            <summary>
              <WithCode text={advice.sentence} />
            </summary>
            <div class="stack tight">
              <Evidence of={advice} onLine={onLine} />
            </div>
          </details>
        ))}
      </div>
    )}
    {!of.failures.some(({ example }) => example) && (
      <Printed label="Printed for the worked example" text={of.printed} />
    )}
  </>
);

export const Findings = ({ stage, report, onLine }: Props) => (
  <>
    {report?.error && (
      <div class="verdict wrong stack tight">
        <b>
          <WithCode text={report.error.summary} />
        </b>
        <Traceback of={report.error} onLine={onLine} />
      </div>
    )}
    {stage && <Verdict of={stage} onLine={onLine} />}
    <Printed label="Printed at the top level" text={report?.printed} />
    {report?.notes.map((note) => (
      <p class="note">
        <WithCode text={note} />
      </p>
    ))}
  </>
);

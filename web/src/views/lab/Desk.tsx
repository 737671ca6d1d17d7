import { useSignal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { chosen, useFolderDrop } from "../../parts/marking/folders";
import { running, stop } from "../../parts/marking/running";
import { TONES } from "../../parts/marking/tones";
import { Notes, ProblemAt } from "../../parts/notices";
import type { CodeLine, LabTasks } from "../../python/messages";
import { isFramed } from "../../site";
import { dropCodeOfLink, earlierVersions, resultOf } from "../../state/code";
import { filesIn, joined, TYPED } from "../../state/codeFiles";
import { earlierWork } from "../../state/earlier";
import { textFile } from "../../state/files";
import { savedAs } from "../../state/saving";
import { work } from "../../state/work";
import { Button, FileButton, onePress, Select } from "../../ui/controls";
import { opens } from "../../ui/Dialog";
import { saveFile } from "../../ui/saveFile";
import {
  type Check,
  check,
  checks,
  codeOf,
  openCode,
  opened,
  replaceCode,
  writeCode,
} from "./code";
import { Editor, type MarkedLine } from "./Editor";
import { Findings } from "./Findings";
import { Task } from "./Task";
import { Training } from "./Training";
import { Versions } from "./Versions";

const SIGNS = { pass: "✓", fail: "✕", "other tie rule": "≈" };

function Stages({ lab, current, last }: { lab: LabTasks; current: string; last?: Check }) {
  return (
    <ol class="lab-stages" aria-label="Stages">
      {lab.stages.map(({ id, title }, index) => {
        const saved = resultOf(`${lab.id}/${id}`);
        const status = last ? last.stages[index]?.status : saved;
        return (
          <li key={id}>
            <Button
              class={status && TONES[status]}
              aria-current={id === current && "step"}
              data-stage={id}
              data-status={status}
              onClick={() => (work.labStage.value = id)}
            >
              <i aria-hidden="true">{SIGNS[status as keyof typeof SIGNS] ?? index + 1}</i>
              {title}
              {status && <span class="unseen">: {status}</span>}
            </Button>
          </li>
        );
      })}
    </ol>
  );
}

function Status({ lab, last, code }: { lab: LabTasks; last?: Check; code: string }) {
  if (running.value === "check") {
    return <>Checking stage {Math.min((last?.stages.length ?? 0) + 1, lab.stages.length)}…</>;
  }
  if (!last?.report) return last ? "The run did not finish." : null;
  return (
    <>
      <b data-testid="lab-result" data-value={last.report.passed ? "pass" : "fail"}>
        {last.report.summary}
      </b>
      {last.code !== code && <span class="hint"> The code has changed since.</span>}
    </>
  );
}

function FromLink({ lab }: { lab: string }) {
  const hasOwn = (isFramed ? earlierWork.value : earlierVersions(lab)).length > 0;
  return (
    <p class="note row spread">
      <span class="grow">
        This code came with the link. It runs only when you press Run.
        {hasOwn && !isFramed && " If you change it, your own becomes an earlier version."}
      </span>
      {hasOwn && (
        <Button class="small" onClick={isFramed ? opens("earlier") : () => dropCodeOfLink(lab)}>
          {isFramed ? "Find" : "Show"} my own code
        </Button>
      )}
    </p>
  );
}

export function Desk({ lab }: { lab: LabTasks }) {
  const isFromLink = lab.id in work.labCode.value && !(isFramed && savedAs.value);
  const code = codeOf(lab);
  const last = checks.value[lab.id];
  const stage = lab.stages.find(({ id }) => id === work.labStage.value) ?? lab.stages[0];
  const outcome = last?.stages.find(({ id }) => id === stage.id);
  const error = outcome?.failures.find((failure) => failure.error)?.error ?? last?.report?.error;
  const pointedAt = useSignal<{ error: unknown; line: MarkedLine & { file: string } }>();
  const innermost = useMemo(() => error?.lines.at(-1), [error]);
  const marked = pointedAt.value?.error === error ? pointedAt.value?.line : innermost;
  const run = () => check(lab);
  const files = filesIn(code);
  const paths = Object.keys(files);
  const picked = useSignal("");
  const path = paths.find((each) => each === picked.value) ?? paths[0];
  const saved = path === TYPED ? `${lab.id}.py` : `${path.replace(/.*\/|\.\w+$/g, "")}.py`;
  const pointAt = (line: CodeLine) => {
    picked.value = line.file;
    pointedAt.value = { error, line: { ...line, takesFocus: true } };
  };

  return (
    <div class="stack" {...useFolderDrop((found) => openCode(lab, found))}>
      <Stages lab={lab} current={stage.id} last={last} />
      <div class="lab-desk">
        <Task key={stage.id} of={stage} hasResult={Boolean(outcome?.failures[0]?.example)} />
        <section class="lab-editing stack tight" aria-label="Code" data-part="code">
          {isFromLink && <FromLink lab={lab.id} />}
          <div class="row">
            <Button class="primary" data-testid="lab-run" title="Ctrl+Enter" onClick={run}>
              Run
            </Button>
            <Button aria-disabled={!running.value} onClick={stop}>
              Stop
            </Button>
            <span class="grow lab-status" role="status">
              <Status lab={lab} last={last} code={code} />
            </span>
          </div>
          <ProblemAt place="lab-check" />
          {paths.length > 1 && (
            <div class="row inline-fields">
              <Select
                label="File"
                value={path}
                options={Object.fromEntries(paths.map((each) => [each, each]))}
                onChange={(each) => (picked.value = each)}
              />
            </div>
          )}
          <Editor
            key={path}
            code={files[path]}
            marked={marked?.file === path ? marked : undefined}
            definition={stage.definition}
            onChange={(typed) => writeCode(lab, joined({ ...files, [path]: typed }))}
            onRun={run}
          />
          <div class="row">
            <FileButton testId="lab-file" onFiles={(given) => openCode(lab, chosen(given))}>
              Open files
            </FileButton>
            <Button icon="download" onClick={() => saveFile(textFile(saved, files[path]))}>
              Download the .py
            </Button>
            {code !== lab.starter && (
              <Button class="link" {...onePress(() => replaceCode(lab, lab.starter))}>
                Start again
              </Button>
            )}
            <Versions lab={lab} />
            <span class="hint">To leave the editor, press Esc and then Tab.</span>
          </div>
          <ProblemAt place="lab-file" />
          {opened.value?.code === code && <Notes notes={opened.value.notes} />}
        </section>
        <section class="stack tight" aria-label="Findings" data-part="findings">
          {last?.report?.passed && (
            <Button class="primary" onClick={() => document.getElementById("lab-train")?.focus()}>
              Next: train on a real text with your code
            </Button>
          )}
          <Findings stage={outcome} report={last?.report} onLine={pointAt} />
        </section>
      </div>
      {last?.report?.passed && <Training lab={lab} code={last.code} />}
    </div>
  );
}

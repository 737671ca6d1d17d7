// The student's code in each lab, and what its last check found.
import { effect, signal } from "@preact/signals";
import { type Found, readHanded } from "../../parts/marking/folders";
import { start, stop } from "../../parts/marking/running";
import { ask } from "../../python/ask";
import type { LabReport, LabTasks, StageResult } from "../../python/messages";
import { relay } from "../../runner/exchange";
import { isFramed } from "../../site";
import { attempt } from "../../state/activity";
import { saveCode, savedCode, saveResults } from "../../state/code";
import { type CodeFiles, filesIn, joined } from "../../state/codeFiles";
import { earned, labRules } from "../../state/lessons/assignment";
import { keepAsEarlierWork } from "../../state/saving";
import { work } from "../../state/work";

export interface Check {
  code: string;
  stages: StageResult[];
  /** Absent until the run has ended, and for good if it was stopped. */
  report?: LabReport;
}

export const checks = signal<Record<string, Check | undefined>>({});

// A verdict holds only under the rules that it was reached by.
effect(() => {
  labRules.value;
  return () => {
    stop();
    checks.value = {};
  };
});

/** What was unusual about the files that were last opened, while their code is unchanged. */
export const opened = signal<{ code: string; notes: string[] }>();

let opening = Promise.resolve(true);

export const codeOf = (lab: LabTasks) => savedCode(lab.id) ?? lab.starter;

export function writeCode(lab: LabTasks, code: string): void {
  if (code !== codeOf(lab)) saveCode(lab.id, code);
}

/** The code that goes stays as an earlier version, or in an embed as earlier work. */
export function replaceCode(lab: LabTasks, code: string): void {
  if (isFramed && codeOf(lab) !== lab.starter) keepAsEarlierWork();
  if (code !== codeOf(lab)) saveCode(lab.id, code, true);
  checks.value = { ...checks.peek(), [lab.id]: undefined };
}

export function openCode(lab: LabTasks, found: Found[] | Promise<Found[]>): void {
  stop();
  opening = attempt("lab-file", async () => {
    const files = await readHanded(await found, true);
    const { sources, notes } = await ask("lab_source", { lab: lab.id, files });
    opened.value = { code: joined(sources as CodeFiles), notes };
    replaceCode(lab, opened.value.code);
  });
}

export const check = (lab: LabTasks) =>
  start("check", async (signal) => {
    await opening;
    const [code, rules] = [codeOf(lab), labRules.peek()];
    const show = ({ stages = [], report }: Partial<Check>) => {
      checks.value = { ...checks.peek(), [lab.id]: { code, stages, report } };
    };
    show({});
    const args = { lab: lab.id, sources: filesIn(code), rules };
    const last = await relay(ask("lab_check", args, { signal }), signal, show);
    show(last);
    if (codeOf(lab) !== code) return;
    const stages = last.stages ?? [];
    if (!rules)
      saveResults(
        lab.id,
        Object.fromEntries(stages.map(({ id, status }) => [`${lab.id}/${id}`, status])),
      );
    // A stage that passes gives way to the first that does not. So does any, to an earlier fault.
    const chosen = stages.find(({ id }) => id === work.labStage.peek());
    const next = stages.find(({ status }) => status !== "pass");
    const staysPut = chosen && chosen.status !== "pass" && next?.status !== "fail";
    if (next && !staysPut) work.labStage.value = next.id;
  });

effect(() => {
  const rules = labRules.value;
  if (!rules) return;
  const last = checks.value[rules.lab];
  const isCurrent = last?.report && last.code === (savedCode(rules.lab) ?? last.code);
  const points = last?.stages.map(({ id, status }) => [
    id,
    status === "pass" ? rules.points[id] : 0,
  ]);
  earned.value = isCurrent ? Object.fromEntries(points ?? []) : undefined;
});

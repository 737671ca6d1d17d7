import { signal } from "@preact/signals";
import { Marking } from "../../parts/marking/Marking";
import { stop } from "../../parts/marking/running";
import { markedTitle } from "../../parts/marking/sheet";
import { Reply } from "../../parts/notices";
import { ask } from "../../python/ask";
import type { HandedIn, LabRules, LabTasks, Marked } from "../../python/messages";
import { relay } from "../../runner/exchange";
import { warmUp } from "../../runner/sandbox";
import { assignment, isMarkingClass, labRules } from "../../state/lessons/assignment";
import { isLocked } from "../../state/presentation";
import { useQuery } from "../../state/query";
import { work, writeWork } from "../../state/work";
import { bound, Segmented, Select, Toggle } from "../../ui/controls";
import { Desk } from "./Desk";

const MODES = { write: "Write code", mark: "Mark a class" };
const mode = signal<keyof typeof MODES>(markedTitle("lab") ? "mark" : "write");
const isStrict = signal(false);

function MarkingOfCode({ title, rules }: { title: string; rules: LabRules }) {
  const markOne = async (work: HandedIn, signal: AbortSignal) => {
    // The next student's Python starts while this one's code runs.
    const startNext = () => setTimeout(warmUp);
    const last = await relay(ask("mark_code", { rules, work }, { signal }), signal, startNext);
    return last.marked as Marked;
  };
  return (
    <Marking {...{ title, rules, markOne }}>
      <code>.py</code> files and notebooks
    </Marking>
  );
}

function MarkingOfLab({ lab: { id: lab, title, stages } }: { lab: LabTasks }) {
  const points = Object.fromEntries(stages.map(({ id }) => [id, 1]));
  return (
    <div class="stack">
      <Toggle of={isStrict}>Fail a stage that gets advice on unusual inputs</Toggle>
      <MarkingOfCode
        title={isStrict.value ? `${title}, strictly` : title}
        rules={{ kind: "lab", lab, points, isStrict: isStrict.value, allowsAnyTie: false }}
      />
    </div>
  );
}

function Assigned({ labs, rules }: { labs: LabTasks[]; rules: LabRules }) {
  if (isMarkingClass.value) {
    return <MarkingOfCode title={assignment.value?.title ?? ""} rules={rules} />;
  }
  const lab = labs.find(({ id }) => id === rules.lab) ?? labs[0];
  const stages = lab.stages.filter(({ id }) => id in rules.points);
  return <Desk key={lab.id} lab={{ ...lab, stages }} />;
}

function Chosen({ labs }: { labs: LabTasks[] }) {
  const lab = labs.find(({ id }) => id === work.lab.value) ?? labs[0];
  const choose = (id: string) => {
    stop();
    writeWork({ lab: id, labStage: "" });
  };
  if (labRules.value) return <Assigned labs={labs} rules={labRules.value} />;
  if (isLocked.value) return <Desk key={lab.id} lab={lab} />;
  return (
    <>
      <div class="row inline-fields">
        <Select
          label="Lab"
          value={lab.id}
          options={Object.fromEntries(labs.map(({ id, title }) => [id, title]))}
          onChange={choose}
        />
        <span class="hint grow wordy">{lab.about}</span>
        <Segmented label="Task" options={MODES} {...bound(mode)} />
      </div>
      {mode.value === "write" ? <Desk key={lab.id} lab={lab} /> : <MarkingOfLab lab={lab} />}
    </>
  );
}

export function Lab() {
  const labs = useQuery(async (call) => {
    const tasks = await ask("lab_tasks", {}, call);
    warmUp(); // if this fails, Run tries again and says why
    return tasks;
  });
  return (
    <div class="lab">
      <Reply to={labs}>{(all) => <Chosen labs={all} />}</Reply>
    </div>
  );
}

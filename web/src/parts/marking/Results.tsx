// What is made of a whole class's marks: files to download, the gradebook, and the summary.
import { ask } from "../../python/ask";
import type { ClassSummary, Mark } from "../../python/messages";
import { attempt } from "../../state/activity";
import { useQuery } from "../../state/query";
import { Button, FileButton, into, Select } from "../../ui/controls";
import { saveFile } from "../../ui/saveFile";
import { WithCode } from "../../ui/WithCode";
import { Failed, Notes, Reply } from "../notices";
import { chosen, readHanded } from "./folders";
import { deskOf, type Sheet } from "./sheet";

interface Props {
  sheet: Sheet;
  marks: Mark[];
}

const FILES = [
  ["marks", "Download the marks"],
  ["feedback", "Feedback for each student"],
  ["summary", "Summary of the class"],
] as const;

function Gradebook({ sheet, marks }: Props) {
  const { gradebook } = deskOf(sheet);
  const query = useQuery(async (call) => {
    const [file, wanted] = [gradebook.value, sheet.column.value];
    if (!file) return undefined;
    const columns = await ask("gradebook_columns", { file }, call);
    const column = columns.length === 1 ? columns[0] : columns.find((each) => each === wanted);
    const filled = column ? await ask("fill_gradebook", { file, column, marks }, call) : undefined;
    return { columns, column, filled };
  });
  const open = (files: File[]) =>
    attempt("lab-mark", async () => {
      [gradebook.value] = await readHanded(chosen(files), false);
    });
  const { columns = [], column = "", filled } = (!query.error.value && query.value.value) || {};
  return (
    <section class="stack tight" aria-label="Gradebook">
      <h2>Your gradebook</h2>
      <p class="hint">
        Drop Canvas's gradebook export or Moodle's grading worksheet here. You get it back filled
        in, to import there.
      </p>
      <div class="row inline-fields">
        <FileButton testId="lab-gradebook" onFiles={open}>
          {gradebook.value ? "Choose another" : "Choose the .csv"}
        </FileButton>
        <bdi class="hint">{gradebook.value?.name}</bdi>
        {columns.length > 1 && (
          <Select
            label="Column"
            value={column}
            options={{ "": "Choose…", ...Object.fromEntries(columns.map((each) => [each, each])) }}
            onChange={into(sheet.column)}
          />
        )}
      </div>
      {query.error.value && <Failed query={query} />}
      {filled && !query.busy.value && (
        <>
          <p role="status">{filled.summary}</p>
          <Notes notes={filled.notes} />
          <div class="row">
            <Button
              class="primary"
              icon="download"
              onClick={() => {
                saveFile(filled.file);
                sheet.isDownloaded.value = true;
              }}
            >
              Download the filled gradebook
            </Button>
          </div>
        </>
      )}
    </section>
  );
}

const Summary = ({ students, stages, mistakes }: ClassSummary) => (
  <>
    <div class="marking-passed">
      {stages.map(({ title, passed }) => (
        <>
          <span>{title}</span>
          <meter aria-label={title} value={passed} max={students} />
          <span>
            {passed} of {students} pass
          </span>
        </>
      ))}
    </div>
    {mistakes.length > 0 && <b>The commonest mistakes</b>}
    {mistakes.map(({ students, stage, example }) => (
      <details>
        <summary>
          <b>{students} ×</b> <WithCode text={example.sentence} />
        </summary>
        <pre class="marking-example well" dir="ltr">{`${stage}\n${example.evidence}`}</pre>
      </details>
    ))}
  </>
);

export function Results({ sheet }: { sheet: Sheet }) {
  const { title, header } = sheet;
  const marks = sheet.marked.map(({ mark }) => mark);
  const summary = useQuery((call) => ask("class_summary", { marks }, call));
  const download = (kind: (typeof FILES)[number][0]) =>
    attempt("lab-mark", async () => {
      saveFile(await ask("class_file", { kind, title, header, marks }));
      if (kind === "marks") sheet.isDownloaded.value = true;
    });
  return (
    <>
      <div class="row">
        {FILES.map(([kind, label]) => (
          <Button icon="download" onClick={() => download(kind)}>
            {label}
          </Button>
        ))}
      </div>
      <div class="columns">
        <section class="stack tight" aria-label="The class">
          <h2>The class</h2>
          <Reply to={summary}>{(found) => <Summary {...found} />}</Reply>
        </section>
        <Gradebook sheet={sheet} marks={marks} />
      </div>
    </>
  );
}

// The size, and the single options behind it.

import { signal } from "@preact/signals";
import { ProblemAt } from "../parts/notices";
import { FORM_FIELDS, MODEL_FORMS } from "../python/declared";
import type { Form } from "../python/messages";
import { problem } from "../state/activity";
import { train } from "../state/training";
import { editForm, work } from "../state/work";
import { Select, TextField } from "../ui/controls";
import { CoursePicker } from "./CoursePicker";

interface FieldProps {
  name: keyof Form;
  kind: (typeof FORM_FIELDS)[number]["kind"];
  label: string;
  hint: string;
  choices?: Record<string, string>;
  testId?: string;
}

function Field({ name, kind, label, hint, choices = {}, testId }: FieldProps) {
  const value = work.form.value[name];
  // A model brings the alphabet and the word marks that it needs.
  const edit = (typed: string) =>
    editForm({ [name]: typed, ...(name === "model" && MODEL_FORMS[typed as "bpe"]) });
  return (
    <>
      {kind === "choice" ? (
        <Select label={label} value={value} options={choices} onChange={edit} />
      ) : (
        <TextField
          label={label}
          value={value}
          rows={kind === "tokens" ? 2 : undefined}
          inputMode={kind === "number" ? "numeric" : undefined}
          testId={testId}
          invalid={problem.value?.place === name}
          onChange={edit}
          onEnter={() => train()}
        />
      )}
      <ProblemAt place={name} />
      {hint && <p class="hint">{hint}</p>}
    </>
  );
}

const isShown = (form: Form, conditions: readonly (readonly [keyof Form, readonly string[]])[]) =>
  conditions.every(([other, values]) => values.includes(form[other]));

function sizeHint({ model, alphabet, wordMarks, sizeCounts }: Form): string {
  const isPlain = alphabet === "bytes" && wordMarks === "none";
  const specials = sizeCounts === "all" ? " and the special tokens" : "";
  const more = model === "unigram" ? "the longer pieces" : "one for each merge";
  return `${isPlain ? "256 bytes" : "The alphabet"}${specials}, plus ${more}.`;
}

export function Size() {
  const form = work.form.value;
  const added = form.model === "unigram" ? "longer pieces" : "merges";
  const label = form.sizeUnit === "merges" ? `Number of ${added}` : "Vocabulary size";
  const hint = form.sizeUnit === "merges" ? "" : sizeHint(form);
  return (
    <div class="stack tight" data-part="size">
      <Field name="vocabSize" kind="number" label={label} hint={hint} testId="vocab-size" />
    </div>
  );
}

const isOpen = signal(false);

export function TrainingOptions() {
  const form = work.form.value;
  const place = problem.value?.place ?? "";
  return (
    <details
      data-testid="options"
      data-part="options"
      open={isOpen.value || (place in form && place !== "vocabSize")}
      onToggle={(event) => {
        isOpen.value = event.currentTarget.open;
      }}
    >
      <summary>Follow a course, and more options</summary>
      <div class="stack tight">
        <CoursePicker />
        {FORM_FIELDS.filter(({ shownWith }) => isShown(form, shownWith)).map((field) => (
          <Field key={field.name} {...field} />
        ))}
      </div>
    </details>
  );
}

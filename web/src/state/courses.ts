// Following a course: its convention as settings of the training form.
import type { Form } from "../python/messages";
import { site } from "../site";

export const courseNamed = (id: string) => site.courses.find((course) => course.id === id);

/** With no course, the settings are those of the package's default. */
export const courseForm = (id: string): Partial<Form> => ({
  ...(courseNamed(id) ?? courseNamed("tinybpe"))?.form,
  like: id,
});

/** `form` under another course. Special tokens that the user typed stay. */
export function withCourse(form: Form, id: string): Form {
  const areOwn = form.specials !== courseForm(form.like).specials;
  return { ...form, ...courseForm(id), ...(areOwn && { specials: form.specials }) };
}

/** Whether a single option was changed after the course was chosen. */
export const differsFromCourse = (form: Form) =>
  Object.entries(courseForm(form.like)).some(
    ([name, value]) => name !== "specials" && form[name as keyof Form] !== value,
  );

// A student's code is one text, so it is saved and shared as one. A text of several files, or of a
// notebook, has a file separator and a path on the line before each.
const SEPARATOR = "\x1c";
export const TYPED = "your_code.py";

export type CodeFiles = Record<string, string>;

export function filesIn(code: string): CodeFiles {
  if (!code.startsWith(SEPARATOR)) return { [TYPED]: code };
  const parts = code.slice(1).split(SEPARATOR);
  return Object.fromEntries(parts.map((part) => /([^\n]*)\n?(.*)/s.exec(part)?.slice(1) ?? []));
}

export function joined(files: CodeFiles): string {
  const all = Object.entries(files).map(([path, text]) => [path, text.replaceAll(SEPARATOR, " ")]);
  if (all.length === 1 && !/\.ipynb$|adapters\.py$/.test(all[0][0])) return all[0][1];
  return all.map(([path, text]) => `${SEPARATOR}${path}\n${text}`).join("");
}

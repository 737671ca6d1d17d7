// The student's code in each lab, and how its stages did.
//
// A lab has one current code, whatever the link or tab: the latest of its versions. Each tab writes
// to a version of its own. Only an embed's code, and code that a link brought, lie in the work.
import { batch } from "@preact/signals";
import * as v from "valibot";
import { isFramed } from "../site";
import { trackBriefly } from "./activity";
import { isInEmbed } from "./place";
import { isEqual } from "./sources";
import { collection, type Item } from "./stored/collection";
import { newId } from "./stored/database";
import { get, labels, listed, put } from "./stored/records";
import { fromVersion2, type Label } from "./stored/version2";
import { tab } from "./tab";
import { LabResults, type UserWork, work } from "./work";

const StoredCode = v.object({ version: v.literal(1), code: v.string(), results: LabResults });

type CodeVersion = Item<v.InferOutput<typeof StoredCode>>;
type Results = UserWork["labResults"];
type LabWork = Pick<UserWork, "labCode" | "labResults">;

const versions = collection("code", StoredCode);
const placeOf = (lab: string) => `lab ${lab}`;

const versionsOf = (lab: string) =>
  isFramed ? [] : versions.items.value.filter(({ label }) => label.place === placeOf(lab));

const isInWork = (lab: string) => isFramed || lab in work.labCode.value;

const partOf = (results: Results, lab: string, isWanted = true) =>
  Object.fromEntries(
    Object.entries(results).filter(([stage]) => stage.startsWith(`${lab}/`) === isWanted),
  );

/** Undefined until something is written. */
export const savedCode = (lab: string): string | undefined =>
  work.labCode.value[lab] ?? versionsOf(lab).at(0)?.content.code;

/** How a stage such as "scratch/merge" did in the last run of the saved code. */
export function resultOf(stage: string): Results[string] | undefined {
  const [lab] = stage.split("/");
  return (isInWork(lab) ? work.labResults.value : versionsOf(lab).at(0)?.content.results)?.[stage];
}

function keep(lab: string, code: string, results: Results, isNewVersion = false): void {
  const latest = versionsOf(lab).at(0)?.label;
  const id = latest?.tab === tab && !isNewVersion ? latest.id : newId();
  const editedAt = Math.max(Date.now(), (latest?.editedAt ?? 0) + 1);
  const label = { id, title: lab, place: placeOf(lab), tab, editedAt };
  versions.keep(label, { version: 1, code, results });
}

export function dropCodeOfLink(lab: string): void {
  const { [lab]: _, ...others } = work.labCode.peek();
  batch(() => {
    work.labCode.value = others;
    work.labResults.value = partOf(work.labResults.peek(), lab, false);
  });
}

/** A link's code becomes the student's own with the first change, as a new version. */
export function saveCode(lab: string, code: string, isNewVersion = false): void {
  batch(() => {
    const wasInWork = isInWork(lab);
    if (wasInWork) dropCodeOfLink(lab);
    if (isFramed) work.labCode.value = { ...work.labCode.peek(), [lab]: code };
    else keep(lab, code, {}, isNewVersion || wasInWork);
  });
}

export function saveResults(lab: string, results: Results): void {
  const latest = versionsOf(lab).at(0)?.content;
  if (isInWork(lab)) {
    work.labResults.value = { ...partOf(work.labResults.peek(), lab, false), ...results };
  } else if (latest && !isEqual(latest.results, results)) keep(lab, latest.code, results);
}

/** One of each code that is not in the editor, the latest first. */
export function earlierVersions(lab: string): CodeVersion[] {
  const seen = new Set([savedCode(lab)]);
  return versionsOf(lab).filter(({ content: { code } }) => !seen.has(code) && seen.add(code));
}

/** A blank record stays, so that code is not copied out of older work a second time. */
export function deleteVersion({ label, content }: CodeVersion): Promise<unknown> {
  const copies = versionsOf(label.title).filter((other) => other.content.code === content.code);
  return Promise.all(copies.map((copy) => put({ ...copy.label, kind: "blank" }, {})));
}

/** The code that an embed hands over becomes the current code. */
export function takeCode({ labCode, labResults }: LabWork): void {
  for (const [lab, code] of Object.entries(labCode)) keep(lab, code, partOf(labResults, lab), true);
}

/** Earlier releases kept all code in the work, and named its labs in the label. */
const labsInOlderWork = ({ kind, place, details }: Label) =>
  kind === "work" && !isInEmbed(place)
    ? Array.from(details.matchAll(/code for the lab (\w+)/g), ([, lab]) => lab)
    : [];

const copyId = ({ id, revision }: Label, lab: string) => `code:${id}:${revision}:${lab}`;

const uncopiedLabs = (label: Label) =>
  labsInOlderWork(label).filter(
    (lab) => !labels.peek().some(({ id }) => id === copyId(label, lab)),
  );

/** Saved work, without any code that an earlier release kept in it. That becomes a version. */
export function withCodeMovedOut(label: Label, saved: UserWork): UserWork {
  for (const lab of uncopiedLabs(label).filter((lab) => lab in saved.labCode)) {
    const [code, results] = [saved.labCode[lab], partOf(saved.labResults, lab)];
    const about = { id: copyId(label, lab), title: lab, place: placeOf(lab) };
    versions.keep({ ...about, editedAt: label.editedAt }, { version: 1, code, results });
  }
  return labsInOlderWork(label).length ? { ...saved, labCode: {}, labResults: {} } : saved;
}

async function copyOlderCode(): Promise<unknown> {
  await listed;
  const older = labels.peek().filter((label) => uncopiedLabs(label).length);
  return Promise.allSettled(
    older.map(async (label) => withCodeMovedOut(label, fromVersion2(await get(label.id)))),
  );
}

// Work that cannot be read is reported when it is opened.
if (!isFramed) trackBriefly(copyOlderCode().catch(() => {}));

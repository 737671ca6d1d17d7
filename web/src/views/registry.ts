// Every view. An entry here gives it a tab, a name in links and a place in the Embed dialog.
import type { FunctionComponent } from "preact";
import type { Ability, Requests } from "../python/messages";

/** Each `load` names this type, since a view's own type depends on the list of views. */
type Loading = Promise<FunctionComponent>;

export interface ViewEntry {
  name: string;
  /** What the model of the tokenizer in use must have. Without it, the view says so instead. */
  needs?: Ability[];
  /** Whether it is about how the tokenizer was trained, which is unknown for an imported one. */
  showsTraining?: boolean;
  /** Its main request, whose Python modules and wheels load while its script does. */
  request?: keyof Requests;
  /** Fetches its script. Encode has none, since it comes with the page. */
  load?: () => Loading;
}

const ENTRIES = {
  encode: { name: "Encode" },
  steps: {
    name: "Steps",
    needs: ["merges"],
    showsTraining: true,
    request: "step",
    load: async (): Loading => (await import("./steps/Steps")).Steps,
  },
  trace: {
    name: "Trace",
    request: "trace",
    load: async (): Loading => (await import("./trace/Trace")).Trace,
  },
  vocabulary: {
    name: "Vocabulary",
    request: "vocabulary",
    load: async (): Loading => (await import("./vocabulary/Vocabulary")).Vocabulary,
  },
  size: {
    name: "Size & cost",
    needs: ["merges"],
    request: "curves",
    load: async (): Loading => (await import("./size/Size")).Size,
  },
  compare: {
    name: "Compare",
    request: "compare",
    load: async (): Loading => (await import("./compare/Compare")).Compare,
  },
  homework: {
    name: "Homework",
    needs: ["merges"],
    showsTraining: true,
    request: "homework",
    load: async (): Loading => (await import("./homework/Homework")).Homework,
  },
  lessons: {
    name: "Lessons",
    load: async (): Loading => (await import("./lessons/Lessons")).Lessons,
  },
} satisfies Record<string, ViewEntry>;

export type View = keyof typeof ENTRIES;

export const VIEW_ENTRIES: Record<View, ViewEntry> = ENTRIES;

/** In the order of the tabs. */
export const VIEWS = Object.keys(ENTRIES) as View[];

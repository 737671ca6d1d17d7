// Tells a SCORM 1.2 course site the progress of the playground in the frame, and gives it back.
const SUSPEND_CHARACTERS = 4096;
const COMMIT_MS = 2000; // a commit is a request, and progress may come with each key
const STATUSES = ["incomplete", "completed", "passed"];

// An assignment of lessons has a button for each. Other work has one, which is hidden.
const parts = [...document.querySelectorAll("nav button")];
const line = document.querySelector("[role=status]");
const { origin } = new URL(parts[0].dataset.address, location.href);
const started = Date.now();
let frame = document.querySelector("iframe");

function apiAbove(start) {
  try {
    for (let at = start; at; at = at.parent === at ? null : at.parent) if (at.API) return at.API;
  } catch {
    // A window of another origin, which cannot be the course site's player.
  }
  return null;
}

const found = apiAbove(window) ?? apiAbove(top.opener);
let api = String(found?.LMSInitialize("")) === "true" ? found : null;
const get = (name) => String(api?.LMSGetValue(`cmi.${name}`) ?? "");

const through = (stream, data) => new Response(new Blob([data]).stream().pipeThrough(stream));

/** If all is too long, the code is left out and the longest answers are cut. */
async function packed(kept, most = Number.POSITIVE_INFINITY) {
  const isWhole = most > SUSPEND_CHARACTERS;
  const json = JSON.stringify(kept, (name, value) => {
    if (name === "code" && !isWhole) return undefined;
    return name === "answer" && value.length > most ? `${value.slice(0, most)}…` : value;
  });
  const bytes = new Uint8Array(await through(new CompressionStream("deflate"), json).arrayBuffer());
  const text = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  if (text.length <= SUSPEND_CHARACTERS || !most) return { text, isWhole };
  return packed(kept, isWhole ? SUSPEND_CHARACTERS : Math.floor(most * 0.8));
}

async function unpacked(text) {
  const bytes = Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  return through(new DecompressionStream("deflate"), bytes).json();
}

/** For each part: its step, its answers, its code, its share of the points and its status. */
const kept = await unpacked(get("suspend_data")).catch(() => []);
let current = Number(get("core.lesson_location")) || 0;
let committing;

function save(values, note = "") {
  const replies = Object.entries(values).map(([name, value]) =>
    api.LMSSetValue(`cmi.${name}`, String(value)),
  );
  const score = Number(get("core.score.raw"));
  line.textContent = `Your best score in the course: ${score}%. It is computed in your browser. ${note}`;
  clearTimeout(committing);
  committing = setTimeout(() => {
    if ([...replies, api.LMSCommit("")].every((reply) => String(reply) === "true")) return;
    line.textContent =
      "The course site did not save your progress. Check your connection, and open this again.";
  }, COMMIT_MS);
}

function progressOf({ step, steps, answers, questions, points, outOf }) {
  const isAnswered = step === steps && answers.every(({ status }) => status !== "unanswered");
  // An assignment has points but no questions. Only all its points complete it.
  const isDone = isAnswered && (questions > 0 || !outOf);
  const share = outOf ? points / outOf : undefined;
  const rank = share === 1 && (isDone || !questions) ? 2 : Number(isDone);
  const begun = answers.filter(({ tries, sawAnswer }) => tries || sawAnswer);
  return { step, share, rank, answers: begun.map(({ title, kind, ...answer }) => answer) };
}

/** The best score and status stand, since a student may come back on another computer. */
async function report() {
  const { text, isWhole } = await packed(kept);
  if (!api) return;
  const sum = (of) => parts.reduce((total, part, at) => total + part.dataset.points * of(at), 0);
  const score = Math.round((10_000 * sum((at) => kept[at]?.share ?? 0)) / sum(() => 1)) / 100;
  const rank = Math.min(...parts.map((_, at) => kept[at]?.rank ?? 0));
  const values = {
    ...(kept[current]?.share !== undefined && {
      "core.score.min": 0,
      "core.score.max": 100,
      "core.score.raw": Math.max(score, Number(get("core.score.raw"))),
    }),
    "core.lesson_status": STATUSES[Math.max(rank, STATUSES.indexOf(get("core.lesson_status")))],
    "core.lesson_location": current,
    suspend_data: text,
  };
  save(values, isWhole ? "" : "Your work is too long for the course site. Download it to keep it.");
}

/** In a new frame, which says when it is ready to resume. */
function show(at) {
  current = at;
  for (const part of parts) part.setAttribute("aria-pressed", part === parts[at]);
  // With the id, students who share a browser do not share their code.
  const more = new URLSearchParams({ parent: location.origin, id: get("core.student_id") });
  const next = Object.assign(frame.cloneNode(), { src: `${parts[at].dataset.address}&${more}` });
  frame.replaceWith(next);
  frame = next;
}

let reported = Promise.resolve();
addEventListener("message", ({ source, origin: from, data }) => {
  if (source !== frame.contentWindow || from !== origin) return;
  const own = kept[current];
  if (data?.type === "bpe:ready" && own) source.postMessage({ type: "bpe:resume", ...own }, origin);
  if (data?.type === "bpe:progress") kept[current] = { ...own, ...progressOf(data) };
  if (data?.type === "bpe:code") kept[current] = { ...own, code: data.code };
  if (kept[current] !== own) reported = reported.then(report);
});

addEventListener("pagehide", () => {
  if (!api) return;
  const seconds = Math.min((Date.now() - started) / 1000, 86_399);
  api.LMSSetValue("cmi.core.session_time", new Date(seconds * 1000).toISOString().slice(11, 19));
  clearTimeout(committing);
  api.LMSCommit("");
  api.LMSFinish("");
  api = null;
});

if (api) {
  // Without a status, a course site calls the work completed as soon as the student leaves.
  const isNew = !STATUSES.includes(get("core.lesson_status"));
  save({ "core.exit": "suspend", ...(isNew && { "core.lesson_status": "incomplete" }) });
} else {
  line.textContent = "No course site was found, so your score is not saved there.";
}
for (const [at, part] of parts.entries()) part.onclick = () => show(at);
show(parts[current] ? current : 0);

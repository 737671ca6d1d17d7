// Errors, notes, and the empty and busy states that all views share.
import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { phase } from "../python/client";
import type { Progress } from "../python/messages";
import { type Problem, problem } from "../state/activity";
import type { Query } from "../state/query";
import { Button, CloseButton } from "../ui/controls";

interface AlertProps {
  children: ComponentChildren;
  /** Only the page's latest error is marked so. */
  isLatest?: boolean;
}

export const Alert = ({ children, isLatest }: AlertProps) => (
  <div class="alert" role="alert" data-testid={isLatest ? "error" : undefined}>
    {children}
  </div>
);

const placesOnPage = signal<string[]>([]);

export const ProblemText = ({ message, choices, choose, retry }: Partial<Problem>) => (
  <>
    {message} {retry && <Button onClick={retry}>Try again</Button>}
    {choices?.map(({ value, label, preview }) => (
      <Button key={value} class="choice" onClick={() => choose?.(value)}>
        <b>{label}</b>
        <bdi>{preview}</bdi>
      </Button>
    ))}
  </>
);

function ShownProblem() {
  const dismiss = () => {
    problem.value?.dismiss?.();
    problem.value = null;
  };
  return (
    <Alert isLatest>
      <CloseButton label="Dismiss" onClick={dismiss} />
      <ProblemText {...problem.value} />
    </Alert>
  );
}

/** Where a problem with the control beside it appears. */
export function ProblemAt({ place }: { place: string }) {
  useLayoutEffect(() => {
    placesOnPage.value = [...placesOnPage.peek(), place];
    return () => {
      placesOnPage.value = placesOnPage.peek().filter((other) => other !== place);
    };
  }, [place]);
  return problem.value?.place === place ? <ShownProblem /> : null;
}

/** A problem whose control is not on the page. */
export const StrayProblem = () =>
  problem.value && !placesOnPage.value.includes(problem.value.place) ? <ShownProblem /> : null;

export const Notes = ({ notes }: { notes: string[] }) => (
  <>
    {notes.map((note) => (
      <p key={note} class="note">
        {note}
      </p>
    ))}
  </>
);

export const Empty = ({ children }: { children: ComponentChildren }) => (
  <p class="empty">{children}</p>
);

export function Busy({ progress }: { progress?: Progress }) {
  if (phase.value === "failed") return <Empty>This needs Python, which did not start.</Empty>;
  const stage = phase.value === "ready" ? (progress?.stage ?? "Working") : "Waiting for Python";
  return (
    <div class="empty busy" role="status">
      {stage}…
      <progress aria-label={stage} {...(progress && { value: progress.fraction })} />
    </div>
  );
}

interface FailedProps {
  query: Query<unknown>;
  about?: string;
  isLatest?: boolean;
}

/** Why a query failed, and a way to ask again where that may help. */
export const Failed = ({ query, about, isLatest }: FailedProps) => (
  <Alert isLatest={isLatest}>
    {about}
    {query.error.value}
    {query.mayPass.value && (
      <>
        {" "}
        <Button onClick={query.retry}>Try again</Button>
      </>
    )}
  </Alert>
);

interface ReplyProps<T> {
  to: Query<T>;
  /** Shown when nothing has been asked. */
  otherwise?: ComponentChildren;
  children: (answer: T) => ComponentChildren;
}

/** A query's answer, dimmed while the next is worked out; or else its busy or error state. */
export function Reply<T>({ to, otherwise, children }: ReplyProps<T>) {
  const [answer, busy, progress] = [to.value.value, to.busy.value, to.progress.value];
  if (to.error.value && !busy) return <Failed query={to} />;
  if (answer === undefined) return busy ? <Busy progress={progress} /> : otherwise;
  return (
    <div class="answer stack" aria-busy={busy}>
      {progress && <progress class="thin" aria-label={progress.stage} value={progress.fraction} />}
      {children(answer)}
    </div>
  );
}

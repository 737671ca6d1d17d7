import { useSignal } from "@preact/signals";
import { Button, into, onePress } from "./controls";

interface Props {
  class: string;
  question: string;
  onConfirm: () => void;
  children: string;
}

/** Asks first, in place: a sandboxed frame may not open the browser's own question box. */
export function ConfirmButton({ class: look, question, onConfirm, children }: Props) {
  const isAsking = useSignal(false);
  const press = () => {
    if (isAsking.value) onConfirm();
    isAsking.value = !isAsking.value;
  };
  return (
    <Button class={look} {...onePress(press)} onBlur={() => into(isAsking)(false)}>
      {isAsking.value ? question : children}
    </Button>
  );
}

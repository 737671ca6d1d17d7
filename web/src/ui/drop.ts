import { useSignal } from "@preact/signals";

/** Props that make an element take dropped files, and mark it while they hover. */
export function useDrop(onFiles: (files: File[], transfer: DataTransfer) => void) {
  const isOver = useSignal(false);
  const hover = (over: boolean) => (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    isOver.value = over;
  };
  return {
    "data-drop": isOver.value ? "over" : "",
    onDragOver: hover(true),
    onDragLeave: hover(false),
    onDrop: (event: DragEvent) => {
      hover(false)(event);
      const transfer = event.dataTransfer;
      if (transfer?.files.length) onFiles([...transfer.files], transfer);
    },
  };
}

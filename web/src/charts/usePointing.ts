import { useRef } from "preact/hooks";

type Pointer = PointerEvent & { currentTarget: Element };

// A finger never comes down or scrolls perfectly still or straight.
const SLOP_PIXELS = 10;

/** Handlers that report how far across an element the user points. Scrolling is not pointing. */
export function usePointing(onPoint: (pixel: number) => void) {
  const press = useRef<{ x: number; y: number; isDragging: boolean } | null>(null);
  const point = (event: Pointer) =>
    onPoint(event.clientX - event.currentTarget.getBoundingClientRect().x);
  const release = () => {
    press.current = null;
  };
  return {
    onPointerDown(event: Pointer) {
      const isDragging = event.pointerType === "mouse";
      if (event.button !== 0) return;
      press.current = { x: event.clientX, y: event.clientY, isDragging };
      event.currentTarget.setPointerCapture(event.pointerId);
      if (isDragging) point(event);
    },
    onPointerMove(event: Pointer) {
      const start = press.current;
      if (!start) return;
      const [across, down] = [event.clientX - start.x, event.clientY - start.y].map(Math.abs);
      start.isDragging ||= across > Math.max(SLOP_PIXELS, down);
      if (start.isDragging) point(event);
      else if (down > SLOP_PIXELS) release();
    },
    onPointerUp(event: Pointer) {
      if (press.current) point(event);
      release();
    },
    onPointerCancel: release,
  };
}

/** Turning to the next step or the one before, by a key or a swipe. */
import { useEffect, useEffectEvent, useRef, type PointerEvent } from "react";

const KEYS: Record<string, -1 | 1> = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 };
const SWIPE_PIXELS = 60;

/** Gives the handlers for the element that is swiped. */
export function useTurning(turn: (direction: -1 | 1) => void, leave: () => void) {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const target = event.target as Element;
    if (event.altKey || event.ctrlKey || event.metaKey || event.repeat) return;
    if (target.closest("input, video, dialog")) return;
    const direction = event.key === " " && !target.closest("button, a") ? 1 : KEYS[event.key];
    if (event.key === "Escape") leave();
    if (!direction) return;
    event.preventDefault();
    turn(direction);
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent) => onKeyDown(event);
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, []);

  const from = useRef<{ x: number; y: number }>(null);
  return {
    // A mouse that is dragged selects text, and two fingers zoom.
    onPointerDown({ pointerType, isPrimary, clientX: x, clientY: y }: PointerEvent) {
      from.current = pointerType !== "mouse" && isPrimary ? { x, y } : null;
    },
    onPointerUp({ clientX, clientY }: PointerEvent) {
      const [across, down] = from.current
        ? [clientX - from.current.x, clientY - from.current.y]
        : [0, 0];
      from.current = null;
      if (Math.abs(across) > Math.max(SWIPE_PIXELS, 1.5 * Math.abs(down)))
        turn(across < 0 ? 1 : -1);
    },
  };
}

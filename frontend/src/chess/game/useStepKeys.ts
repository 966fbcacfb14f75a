import { useEffect, useEffectEvent } from "react";

export interface Stepping {
  ply: number;
  length: number;
  seek: (ply: number) => void;
  flip: () => void;
}

/** Arrow keys step through the moves from anywhere on the page that has no use for them itself. */
export function useStepKeys({ ply, length, seek, flip }: Stepping) {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const taken = (event.target as Element).closest(
      "input, textarea, select, dialog, [role=dialog]",
    );
    if (taken || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "ArrowLeft") seek(ply - 1);
    else if (event.key === "ArrowRight") seek(ply + 1);
    else if (event.key === "Home") seek(0);
    else if (event.key === "End") seek(length);
    else if (event.key === "f") flip();
    else return;
    event.preventDefault();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent) => onKeyDown(event);
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, []);
}

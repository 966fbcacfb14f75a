import { useVirtualizer } from "@tanstack/react-virtual";
import { useEffect, useRef } from "react";

// A list of up to this many elements is drawn whole, so that the browser's own search finds it all.
const DRAWN_WHOLE = 120;
const READING_MS = 3000;

interface Options {
  /** Columns, in place of rows. */
  horizontal?: boolean;
  count: number;
  /** How many elements the rows hold together, where that is more than one each. */
  elements?: number;
  estimateSize: (index: number) => number;
  getItemKey?: (index: number) => string;
  /** The row to keep in sight, or -1. */
  follow: number;
}

/** A long list of which only the visible rows are drawn, and which follows playback. */
export function useRows({ follow, elements, ...options }: Options) {
  const scroller = useRef<HTMLDivElement>(null);
  const rows = useVirtualizer({
    ...options,
    getScrollElement: () => scroller.current,
    overscan: (elements ?? options.count) <= DRAWN_WHOLE ? options.count : 4,
    paddingStart: 6,
    paddingEnd: 6,
    scrollPaddingStart: 24,
    scrollPaddingEnd: 48,
    useFlushSync: false,
  });

  // Playback must not pull the list away from someone who is scrolling it or pointing at it.
  const scrolledAt = useRef(-Infinity);
  useEffect(() => {
    const element = scroller.current;
    const note = () => (scrolledAt.current = performance.now());
    const forget = () => (scrolledAt.current = -Infinity);
    const listening = new AbortController();
    const { signal } = listening;
    for (const type of ["wheel", "touchmove", "pointermove", "pointerdown"])
      element?.addEventListener(type, note, { passive: true, signal });
    addEventListener("pointerdown", forget, { signal, capture: true });
    addEventListener("keydown", forget, { signal, capture: true });
    return () => listening.abort();
  }, []);
  useEffect(() => {
    const reading = performance.now() - scrolledAt.current < READING_MS;
    if (follow >= 0 && !reading) rows.scrollToIndex(follow);
  }, [rows, follow]);

  return [scroller, rows] as const;
}

import { useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from "react";
import type { Playhead } from "../playhead";
import type { Viewport } from "./layout";

const MOST_PX_PER_UNIT = 120;
// The drawn stretch moves in jumps of this size, so most scroll events draw nothing.
const MARGIN_PX = 256;
const DOUBLE_CLICK_MS = 800;

/** Zoom for a natively scrolling strip, which keeps the playhead in sight when that moves. */
export function useZoom(length: number, playhead: Playhead) {
  const scroller = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  const [view, setView] = useState({ zoom: 1, page: 0 });
  const wantedLeft = useRef<number | null>(null);
  const most = Math.max(1, (MOST_PX_PER_UNIT * length) / (width || 1));
  const zoom = Math.min(view.zoom, most);
  const scale = (width * zoom) / (length || 1);

  /** Zoom about a point, given in pixels from the left edge; by default about the playhead. */
  function zoomBy(factor: number, aboutPx?: number) {
    const left = wantedLeft.current ?? scroller.current!.scrollLeft;
    const headPx = playhead.get() * scale - left;
    const x = aboutPx ?? (headPx >= 0 && headPx <= width ? headPx : width / 2);
    const next = Math.min(Math.max(zoom * factor, 1), most);
    if (next === zoom) return;
    wantedLeft.current = Math.min(Math.max(((left + x) * next) / zoom - x, 0), width * (next - 1));
    setView({ zoom: next, page: Math.floor(wantedLeft.current / MARGIN_PX) });
  }

  useLayoutEffect(() => {
    if (wantedLeft.current !== null) scroller.current?.scrollTo({ left: wantedLeft.current });
    wantedLeft.current = null;
  }, [view]);

  const onWheel = useEffectEvent((event: WheelEvent) => {
    // A trackpad's pinch arrives as a wheel with Ctrl held.
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    const x = event.clientX - scroller.current!.getBoundingClientRect().left;
    const turn = Math.min(Math.max(event.deltaY, -40), 40);
    // Several events may come before one is drawn, and the first has already moved the strip.
    if (wantedLeft.current === null) zoomBy(Math.exp(-turn / 100), x);
  });

  const clickedAt = useRef(-Infinity);
  const follow = useEffectEvent(() => {
    // A click on a block seeks to its start, which may be out of sight. The block must stay put.
    if (performance.now() - clickedAt.current < DOUBLE_CLICK_MS) return;
    const element = scroller.current!;
    const x = playhead.get() * scale;
    if (x < element.scrollLeft || x > element.scrollLeft + width) {
      element.scrollTo({ left: x - width * 0.15 });
    }
  });

  useEffect(() => {
    const element = scroller.current!;
    const listening = new AbortController();
    const { signal } = listening;
    const onScroll = () => {
      const page = Math.floor(element.scrollLeft / MARGIN_PX);
      setView((view) => (view.page === page ? view : { ...view, page }));
    };
    element.addEventListener("scroll", onScroll, { signal });
    element.addEventListener("wheel", (event) => onWheel(event), { passive: false, signal });
    element.addEventListener("pointerup", () => (clickedAt.current = performance.now()), {
      signal,
    });
    const observer = new ResizeObserver(() => setWidth(element.clientWidth));
    observer.observe(element);
    const unsubscribe = playhead.subscribe(() => follow());
    return () => {
      listening.abort();
      observer.disconnect();
      unsubscribe();
    };
  }, [playhead]);

  const viewport: Viewport = {
    scale,
    start: scale ? Math.max(0, ((view.page - 1) * MARGIN_PX) / scale) : 0,
    end: scale ? Math.min(length, ((view.page + 2) * MARGIN_PX + width) / scale) : 0,
  };
  return { scroller, viewport, zoom, most, zoomBy };
}

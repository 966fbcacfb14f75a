import { useEffect, useRef } from "react";

/** A ref for a scrolling list, which keeps its current item in sight without moving the page. */
export function useInSight<T extends HTMLElement>(
  current: unknown,
  selector = "[aria-current=true]",
) {
  const list = useRef<T>(null);
  useEffect(() => {
    const element = list.current;
    const item = element?.querySelector(selector);
    if (!element) return;
    if (!item) {
      element.scrollTo(0, 0);
      return;
    }
    const [outer, inner] = [element.getBoundingClientRect(), item.getBoundingClientRect()];
    if (inner.top < outer.top || inner.bottom > outer.bottom) {
      element.scrollTop += (inner.top + inner.bottom - outer.top - outer.bottom) / 2;
    }
  }, [current, selector]);
  return list;
}

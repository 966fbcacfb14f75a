import { useState, useSyncExternalStore } from "react";

/**
 * Where playback is: a second, or the number of moves played. It changes on every frame, so it
 * lives outside React's state, and only the parts that show it are drawn again.
 */
export interface Playhead {
  get: () => number;
  set: (position: number) => void;
  subscribe: (listener: () => void) => () => void;
}

function createPlayhead(position: number): Playhead {
  const listeners = new Set<() => void>();
  return {
    get: () => position,
    set(next) {
      if (next === position) return;
      position = next;
      listeners.forEach((listener) => listener());
    },
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}

export function usePlayhead(initial = 0) {
  return useState(() => createPlayhead(initial))[0];
}

/** Something derived from the position. The caller is drawn again only when that changes. */
export function useAtPlayhead<T>(playhead: Playhead, derive: (position: number) => T) {
  return useSyncExternalStore(playhead.subscribe, () => derive(playhead.get()));
}

export function usePosition(playhead: Playhead) {
  return useAtPlayhead(playhead, (position) => position);
}

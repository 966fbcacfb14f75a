import { useSyncExternalStore } from "react";

function watching(query: string) {
  const media = matchMedia(query);
  function subscribe(listener: () => void) {
    media.addEventListener("change", listener);
    return () => media.removeEventListener("change", listener);
  }
  return function useMatches() {
    return useSyncExternalStore(subscribe, () => media.matches);
  };
}

// The width above which video.css puts the player and the tree side by side.
export const useWideWindow = watching("(width > 900px)");

// The width up to which the chess pages are one column.
export const useIsPhone = watching("(width <= 640px)");

import { useSyncExternalStore } from "react";

// The width above which video.css puts the player and the tree side by side.
const wide = matchMedia("(width > 900px)");

function subscribe(listener: () => void) {
  wide.addEventListener("change", listener);
  return () => wide.removeEventListener("change", listener);
}

export const useWideWindow = () => useSyncExternalStore(subscribe, () => wide.matches);

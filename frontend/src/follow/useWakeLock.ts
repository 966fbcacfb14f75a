import { useEffect, useState } from "react";

/** Keeps the screen on while `wanted`. Says whether the browser withholds that. */
export function useWakeLock(wanted: boolean) {
  const offered = "wakeLock" in navigator;
  const [refused, setRefused] = useState(false);
  useEffect(() => {
    if (!wanted || !offered) return;
    let held: Promise<WakeLockSentinel | null> | undefined;
    const release = () => void held?.then((lock) => lock?.release());
    // A browser lets go whenever the page is hidden, and Safari grants it only after a touch.
    function hold() {
      if (document.hidden) return;
      release();
      held = navigator.wakeLock.request().catch(() => null);
      void held.then((lock) => setRefused(!lock));
    }
    hold();
    const listening = new AbortController();
    for (const type of ["visibilitychange", "click"])
      document.addEventListener(type, hold, { signal: listening.signal });
    return () => {
      listening.abort();
      release();
    };
  }, [wanted, offered]);
  return !offered || refused;
}
